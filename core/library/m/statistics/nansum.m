function y = nansum(x, varargin)
% The sum, leaving NaN out.
y = sum(x, varargin{:}, 'omitnan');
end
