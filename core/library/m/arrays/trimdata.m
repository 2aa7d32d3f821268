function y = trimdata(x, m, varargin)
% Cut an array to at most a given length.
y = m2c.refit('trimdata', @(have, want) min(have, want), x, m, varargin{:});
end
