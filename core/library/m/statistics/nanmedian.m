function y = nanmedian(x, varargin)
% The median, leaving NaN out.
y = median(x, varargin{:}, 'omitnan');
end
