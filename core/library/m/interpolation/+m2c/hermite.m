function w = hermite(t, width)
% The weights of a cubic's two end values and two end slopes, a fraction T through an interval.
u = 1 - t;
w = {u .^ 2 .* (1 + 2 * t), t .^ 2 .* (1 + 2 * u), width .* t .* u .^ 2, -width .* t .^ 2 .* u};
end
