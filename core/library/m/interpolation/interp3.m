function vq = interp3(varargin)
% Interpolate a volume on a meshgrid: 'linear', 'nearest', 'cubic' or 'spline'.
vq = m2c.gridded('interp3', [2, 1, 3], varargin{:});
end
