function vq = interpn(varargin)
% Interpolate an array on an ndgrid: 'linear', 'nearest', 'cubic' or 'spline'.
data = m2c.leading(varargin{:});
n = (numel(data) - 1) / 2;
if numel(data) < 3 || ~m2c.known(n == floor(n) && n == ndims(data{floor(n) + 1}))
    n = ndims(data{1});
end
vq = m2c.gridded('interpn', 1:n, varargin{:});
end
