function x = expand(x, varargin)
% X repeated to the size that it would have in arithmetic with the other arguments.
for k = coder.unroll(1:numel(varargin))
    x = m2c.select(m2c.fill(true, size(varargin{k})), x, x);
end
end
