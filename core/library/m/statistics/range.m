function y = range(x, varargin)
% The difference between the largest and smallest elements.
[low, high] = bounds(x, varargin{:});
y = high - low;
end
