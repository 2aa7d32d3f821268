function map = pink(varargin)
% A sepia colour map.
map = sqrt((2 * gray(varargin{:}) + hot(varargin{:})) / 3);
end
