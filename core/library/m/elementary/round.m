function y = round(x, digits, kind)
% Round to the nearest integer, or to a number of decimal or significant digits.
if nargin == 1
    y = m2c.round(x);
    return
end
if nargin > 2
    given = m2c.flags('round', {'decimals', 'significant'}, kind);
    if given.significant
        digits = digits - 1 - floor(log10(m2c.select(x == 0, 1, double(abs(x)))));
    end
end
scale = 10 .^ abs(double(digits));
y = m2c.select(digits >= 0, m2c.round(x .* scale) ./ scale, m2c.round(x ./ scale) .* scale);
if isfloat(x)
    y = m2c.select(isfinite(y), y, x);
end
end
