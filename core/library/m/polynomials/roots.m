function r = roots(p)
% The roots of a polynomial.
if ~allfinite(p)
    error('roots needs finite coefficients.');
end
p = m2c.stripped(m2c.tofloat(p));
n = max([1; m2c.find(p)]) - 1;
companion = m2c.like((1:n)' == (1:n) + 1, p);
companion(1:min(n, 1), :) = repmat(-p(2:n + 1) / p(1), min(n, 1), 1);
values = eig(companion);
r = [zeros(numel(p) - 1 - n, 1); values(:)];
end
