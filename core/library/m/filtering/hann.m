function w = hann(n, varargin)
% The Hann window, 'symmetric' or 'periodic'.
w = m2c.cosinewindow('hann', [0.5, 0.5, 0], n, varargin{:});
end
