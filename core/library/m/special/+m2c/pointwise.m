function y = pointwise(f, varargin)
% Apply a function of real double scalars to arrays that expand against each other.
operands = cell(size(varargin));
for k = coder.unroll(1:numel(varargin))
    if ~isreal(varargin{k})
        error('This special function supports real arguments only.');
    end
    operands{k} = m2c.expand(double(varargin{k}), varargin{:});
end
y = m2c.cast(arrayfun(f, operands{:}), m2c.floatclass(varargin{:}));
end
