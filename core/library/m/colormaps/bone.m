function map = bone(varargin)
% A grey colour map with a tinge of blue.
map = (7 * gray(varargin{:}) + fliplr(hot(varargin{:}))) / 8;
end
