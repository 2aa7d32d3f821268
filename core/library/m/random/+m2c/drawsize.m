function sz = drawsize(parameter, varargin)
% The size of a random array: as given for zeros, or else that of its PARAMETER.
if nargin == 1
    sz = size(parameter);
else
    sz = m2c.shape(varargin{:});
end
end
