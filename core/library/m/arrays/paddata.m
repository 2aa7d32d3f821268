function y = paddata(x, m, varargin)
% Pad an array with zeros to at least a given length.
y = m2c.refit('paddata', @(have, want) max(have, want), x, m, varargin{:});
end
