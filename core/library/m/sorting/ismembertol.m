function [tf, at] = ismembertol(x, set, varargin)
% Which elements are within a tolerance of an element of a set.
reach = m2c.tolerance('ismembertol', [x(:); set(:)], varargin{:});
[tf, at] = max([false(numel(x), 1), abs(x(:) - m2c.row(set)) <= reach], [], 2);
tf = reshape(tf, size(x));
at = reshape(at - 1, size(x));
end
