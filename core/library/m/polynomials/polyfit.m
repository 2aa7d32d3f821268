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
[Q, R] = qr(V, 0);
p = (R \ (Q' * m2c.tofloat(y(:)))).';
if nargout > 1
    fit = struct('R', R, 'df', max(numel(y) - degree - 1, 0), 'normr', norm(y(:) - V * p.'));
end
end
