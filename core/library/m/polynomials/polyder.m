function [q, d] = polyder(a, b)
% The derivative of a polynomial, of a product of two, or with two outputs of their quotient.
if nargin == 1
    q = derivative(a);
elseif nargout < 2
    q = derivative(conv(a, b));
else
    a = [0, m2c.row(a)];
    b = [0, m2c.row(b)];
    q = conv(derivative(a), b) - conv(a, derivative(b));
    d = m2c.stripped(conv(b, b));
end
q = m2c.stripped(q);
end

function q = derivative(p)
q = m2c.row(p(1:end - 1)) .* (numel(p) - 1:-1:1);
end
