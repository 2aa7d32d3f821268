function x = diff(x, varargin)
% Differences between neighbours along a dimension, taken N times.
x = m2c.summable(x);
order = m2c.argument(varargin, 1, 1);
if nargin == 1 && m2c.known(numel(x) == 1)
    x = zeros(0, 0, 'like', x);
elseif m2c.isconstant(order)
    for k = coder.unroll(1:order)
        x = once(x, m2c.dimension(x, varargin, 2));
    end
else
    for k = 1:order
        x = once(x, m2c.dimension(x, varargin, 2));
    end
end
end

function y = once(x, dim)
n = size(x, dim);
y = m2c.take(x, dim, 2:n) - m2c.take(x, dim, 1:n - 1);
end
