function y = nanmean(x, varargin)
% The mean, leaving NaN out.
y = mean(x, varargin{:}, 'omitnan');
end
