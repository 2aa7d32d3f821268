function y = expint(x)
% The exponential integral E1, for real arguments that are not negative.
y = m2c.pointwise(@integral_from, x);
end

function y = integral_from(x)
if x < 0
    error('expint supports arguments from 0 up, not %g.', x);
end
if x > 1
    y = exp(-x) * m2c.gammafraction(x, 0);
else
    y = -0.57721566490153286 - log(x);
    term = -1;
    for k = 1:20
        term = -term * x / k;
        y = y + term / k;
    end
end
end
