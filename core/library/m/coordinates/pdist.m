function d = pdist(X, varargin)
% The distance between each pair of rows.
d = squareform(pdist2(X, X, varargin{:}), 'tovector');
end
