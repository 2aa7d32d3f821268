function sz = shape(varargin)
% The size vector meant by the arguments of zeros: none, N, a vector, or one number for each dimension.
if nargin == 0
    sz = [1, 1];
elseif nargin > 1
    sz = [];
    for k = coder.unroll(1:nargin)
        extent = double(varargin{k});
        if ~m2c.isconstant(size(extent))
            extent = reshape(extent, 1, 1);
        end
        sz = [sz, extent];
    end
elseif numel(varargin{1}) == 1 || m2c.known(numel(varargin{1}) <= 1) && ~m2c.isconstant(size(varargin{1}))
    sz = double([varargin{1}(1), varargin{1}(1)]);
else
    sz = m2c.extents(varargin{1});
end
end
