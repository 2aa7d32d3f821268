function y = peak2peak(x, varargin)
% The largest element less the smallest, along a dimension.
y = range(x, varargin{:});
end
