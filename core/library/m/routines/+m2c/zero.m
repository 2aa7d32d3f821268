function z = zero(varargin)
% A zero of the class of the first argument, complex if any argument is.
z = m2c.like(0, varargin{1});
for k = coder.unroll(1:nargin)
    if ~isreal(varargin{k})
        z = complex(z);
    end
end
end
