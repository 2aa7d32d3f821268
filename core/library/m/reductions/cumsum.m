function y = cumsum(x, varargin)
% Cumulative sums.
if nargin == 1
    y = m2c.scan('sum', m2c.summable(x), m2c.firstdim(x));
elseif nargin == 2 && m2c.isdimension(varargin{1})
    y = m2c.scan('sum', m2c.summable(x), varargin{1});
else
    y = m2c.cumulative('sum', 0, x, varargin{:});
end
end
