function varargout = stretched(varargin)
% The inputs of arrayfun, with each dimension of 1 expanded to that of the others, as for arrays on a GPU.
varargout = varargin;
for k = coder.unroll(1:nargin)
    for other = coder.unroll(1:nargin)
        for dim = coder.unroll(1:ndims(varargin{other}))
            extent = size(varargin{other}, dim);
            if m2c.known(size(varargout{k}, dim) == 1) && ~m2c.known(extent == 1)
                varargout{k} = m2c.take(varargout{k}, dim, ones(1, extent));
            end
        end
    end
end
end
