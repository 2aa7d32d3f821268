function y = nanstd(x, varargin)
% The standard deviation, leaving NaN out.
y = std(x, varargin{:}, 'omitnan');
end
