function p = poly(x)
% The polynomial with given roots, or the characteristic polynomial of a matrix.
if isvector(x) || isempty(x)
    r = x(:);
else
    r = eig(x);
end
p = m2c.like([1, zeros(1, numel(r))], x);
for k = 1:numel(r)
    p = p - r(k) * [0, p(1:end - 1)];
end
if isreal(x)
    p = real(p);
elseif isequal(sort(r), sort(conj(r)))
    p = real(p);
end
end
