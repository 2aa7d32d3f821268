function y = rescale(x, varargin)
% Scale the range of an array to [0, 1], or to given limits.
[limits, rest] = m2c.leading(varargin{:});
options = m2c.options('rescale', struct('InputMin', [], 'InputMax', []), rest{:});
x = m2c.tofloat(x);
if isempty(x)
    y = x;
    return
end
low = m2c.like(m2c.argument({options.InputMin}, 1, min(x(:))), x);
high = m2c.like(m2c.argument({options.InputMax}, 1, max(x(:))), x);
bottom = m2c.argument(limits, 1, 0);
share = (clip(x, low, high) - low) ./ m2c.select(high == low, 1, high - low);
y = bottom + (m2c.argument(limits, 2, 1) - bottom) .* share;
end
