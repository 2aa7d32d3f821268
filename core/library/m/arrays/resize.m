function y = resize(x, m, varargin)
% Pad with zeros or cut an array to a given length.
y = m2c.refit('resize', @(have, want) want, x, m, varargin{:});
end
