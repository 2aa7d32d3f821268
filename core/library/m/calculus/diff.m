function x = diff(x, varargin)
% Differences between neighbours along a dimension, taken N times.
x = m2c.summable(x);
order = m2c.argument(varargin, 1, 1);
spent = false;
if m2c.isconstant(order)
    for k = coder.unroll(1:order)
        spent = spent | numel(x) == 1;
        x = once(x, m2c.dimension(x, varargin, 2));
    end
else
    for k = 1:order
        spent = spent | numel(x) == 1;
        x = once(x, m2c.dimension(x, varargin, 2));
    end
end
x = m2c.blank(x, nargin < 3 && spent);
end

function y = once(x, dim)
n = size(x, dim);
y = m2c.take(x, dim, 2:n) - m2c.take(x, dim, 1:n - 1);
end
