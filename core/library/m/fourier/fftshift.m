function y = fftshift(x, varargin)
% Move the zero frequency to the centre, along one dimension or all.
y = m2c.recentre(x, 1, varargin{:});
end
