function y = geomean(x, varargin)
% The geometric mean.
y = exp(mean(reallog(x), varargin{:}));
end
