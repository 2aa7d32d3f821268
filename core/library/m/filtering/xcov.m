function [c, lags] = xcov(x, varargin)
% The cross-covariance of two vectors, or the autocovariance of one.
if nargin > 1 && ~m2c.istext(varargin{1}) && ~m2c.known(numel(varargin{1}) == 1)
    varargin{1} = varargin{1} - mean(varargin{1});
end
[c, lags] = xcorr(x - mean(x), varargin{:});
end
