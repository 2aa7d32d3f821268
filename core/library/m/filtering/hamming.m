function w = hamming(n, varargin)
% The Hamming window, 'symmetric' or 'periodic'.
w = m2c.cosinewindow('hamming', [0.54, 0.46, 0], n, varargin{:});
end
