function [y, final] = filter(b, a, x, varargin)
% Apply a rational transfer function along a dimension, with initial and final states.
precision = m2c.floatclass(b, a, x);
dim = m2c.dimension(x, varargin, 2);
if isempty(a) || a(1) == 0
    error('The first denominator coefficient of filter must not be zero.');
end
[lines, sz] = m2c.columns(m2c.cast(x, precision), dim);
n = max(numel(a), numel(b));
scale = m2c.cast(a(1), precision);
b = m2c.cast(b(:), precision) / scale;
initial = m2c.cast(m2c.argument(varargin, 1, 0), precision);
if m2c.known(numel(a) == 1) && nargout < 2 && (nargin < 4 || m2c.omitted(varargin{1}))
    % Without feedback every output is independent.
    y = m2c.conv2(lines, b, 1, 1, size(lines, 1), size(lines, 2));
else
    if ~m2c.known(numel(initial) == 1)
        initial = reshape(initial, n - 1, numel(initial) / max(n - 1, 1));
    end
    a = m2c.cast(a(:), precision) / scale;
    state = zeros(n - 1, size(lines, 2), precision) + initial;
    [y, final] = m2c.filter([b; zeros(n - numel(b), 1)], [a; zeros(n - numel(a), 1)], lines, state);
end
y = m2c.uncolumns(y, sz, dim);
end
