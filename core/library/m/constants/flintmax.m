function y = flintmax(varargin)
% The end of the consecutive integers that a floating-point class holds.
y = m2c.floatlimit('flintmax', 9007199254740992, 16777216, varargin{:});
end
