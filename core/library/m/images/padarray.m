function y = padarray(y, amounts, varargin)
% Pad an array with a value, or by 'replicate', 'symmetric' or 'circular', on 'both' sides, 'pre' or 'post'.
[padding, given] = m2c.padding('padarray', {'both', 'pre', 'post'}, 0, varargin{:});
for dim = coder.unroll(1:numel(amounts))
    y = m2c.window(y, dim, 1 - amounts(dim) * ~given.post:size(y, dim) + amounts(dim) * ~given.pre, padding);
end
end
