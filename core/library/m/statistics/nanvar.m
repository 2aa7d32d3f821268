function y = nanvar(x, varargin)
% The variance, leaving NaN out.
y = var(x, varargin{:}, 'omitnan');
end
