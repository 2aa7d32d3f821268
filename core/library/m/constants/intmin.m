function y = intmin(varargin)
% The smallest value of an integer class.
y = m2c.intlimit('intmin', -Inf, varargin{:});
end
