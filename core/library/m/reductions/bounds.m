function [low, high] = bounds(x, varargin)
% The smallest and largest elements along a dimension.
if nargin > 1
    varargin = [{[]}, varargin];
end
low = min(x, varargin{:});
high = max(x, varargin{:});
end
