function map = turbo(varargin)
% A smooth rainbow colour map, in the manner of Turbo but not equal to it.
stops = [0.19, 0.07, 0.23; 0.27, 0.5, 0.98; 0.1, 0.89, 0.73; 0.64, 0.99, 0.24; 0.98, 0.73, 0.22; 0.89, 0.27, 0.04; ...
    0.48, 0.02, 0.01];
map = interp1(linspace(0, 1, 7), stops, m2c.ramp(varargin{:}));
end
