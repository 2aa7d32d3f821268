function varargout = gradient(f, varargin)
% Central differences along each dimension, columns first, with spacings or coordinates.
f = m2c.tofloat(f);
varargout = cell(1, max(nargout, 1));
for k = coder.unroll(1:numel(varargout))
    if k == 1
        dim = m2c.select(iscolumn(f), 1, 2);
    else
        dim = m2c.select(k == 2, 1, k);
    end
    varargout{k} = m2c.derivative(f, dim, m2c.argument(varargin, max(min(k, numel(varargin)), 1), 1));
end
end
