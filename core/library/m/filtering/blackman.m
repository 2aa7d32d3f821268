function w = blackman(n, varargin)
% The Blackman window, 'symmetric' or 'periodic'.
w = max(m2c.cosinewindow('blackman', [0.42, 0.5, 0.08], n, varargin{:}), 0);
end
