function d = eps(x, varargin)
% The distance from a floating-point number to the next larger one.
if nargin == 0
    d = 2.220446049250313e-16;
elseif m2c.istext(x)
    d = eps(cast(1, x, varargin{:}));
else
    if ~isfloat(x)
        error('eps needs a single or double argument.');
    end
    digits = m2c.exponent(flintmax(class(x))) - 1;
    magnitude = m2c.max(abs(x), realmin(class(x)));
    d = m2c.select(isfinite(x), m2c.like(m2c.ldexp(1, m2c.exponent(magnitude) - digits), x), NaN);
end
end
