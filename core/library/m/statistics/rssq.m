function y = rssq(x, varargin)
% The root of the sum of squares along a dimension.
y = sqrt(sum(abs(x) .^ 2, varargin{:}));
end
