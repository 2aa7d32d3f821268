function map = parula(varargin)
% A colour map from blue through green to yellow, in the manner of MATLAB's default but not equal to it.
stops = [0.24, 0.15, 0.66; 0.25, 0.4, 0.98; 0.1, 0.65, 0.87; 0.25, 0.79, 0.56; 0.9, 0.73, 0.2; 0.98, 0.98, 0.08];
map = interp1(linspace(0, 1, 6), stops, m2c.ramp(varargin{:}));
end
