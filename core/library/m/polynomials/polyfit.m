function [p, fit, scaling] = polyfit(x, y, degree)
% The least-squares polynomial of a degree; with three outputs, in centred and scaled X.
if numel(x) ~= numel(y)
    error('polyfit has %g points but %g values.', numel(x), numel(y));
end
x = m2c.tofloat(x(:));
if nargout > 2
    scaling = [mean(x); std(x)];
    x = (x - scaling(1)) / scaling(2);
end
V = x .^ (degree:-1:0);
% As a last column, Y is reflected along with V, and Q is never formed.
[~, R] = qr([V, m2c.tofloat(y(:))], 0);
rows = 1:m2c.min(size(V, 1), size(V, 2));
reflected = R(rows, end);
R = R(rows, 1:size(V, 2));
if isreal(V)
    R = real(R);
end
p = (R \ reflected).';
if nargout > 1
    fit = struct('R', R, 'df', max(numel(y) - degree - 1, 0), 'normr', norm(y(:) - V * p.'));
end
end
