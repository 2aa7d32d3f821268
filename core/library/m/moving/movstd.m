function y = movstd(x, k, varargin)
% Standard deviations over a sliding window.
y = sqrt(movvar(x, k, varargin{:}));
end
