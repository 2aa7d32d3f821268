function y = pointwise(f, varargin)
% Apply a function of real double scalars to arrays that expand against each other.
operands = cell(size(varargin));
for k = coder.unroll(1:numel(varargin))
    operand = m2c.needreal(varargin{k}, 'This special function supports real arguments only.');
    operands{k} = m2c.expand(double(operand), varargin{:});
end
y = m2c.cast(arrayfun(f, operands{:}), m2c.floatclass(varargin{:}));
end
