function sz = shape(varargin)
% The size vector meant by the arguments of zeros: none, N, a vector, or one number for each dimension.
if nargin == 0
    sz = [1, 1];
elseif nargin > 1
    sz = double(varargin{1});
    for k = coder.unroll(2:nargin)
        sz = [sz, double(varargin{k})];
    end
elseif numel(varargin{1}) == 1
    sz = double([varargin{1}, varargin{1}]);
else
    sz = double(reshape(varargin{1}, 1, numel(varargin{1})));
end
end
