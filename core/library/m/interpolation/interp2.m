function vq = interp2(varargin)
% Interpolate a matrix on a meshgrid: 'linear', 'nearest', 'cubic' or 'spline'.
vq = m2c.gridded('interp2', [2, 1], varargin{:});
end
