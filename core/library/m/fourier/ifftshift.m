function y = ifftshift(x, varargin)
% Undo fftshift.
y = m2c.recentre(x, 0, varargin{:});
end
