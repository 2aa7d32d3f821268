function y = intmax(varargin)
% The largest value of an integer class.
y = m2c.intlimit('intmax', Inf, varargin{:});
end
