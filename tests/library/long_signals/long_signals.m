function r = long_signals(x, mask)
% Sizes at which filters, correlations and image operations take another route.
% Octave packages: image signal
[r.quick, r.quick_state] = filter([1 2 1], [1 -1.8 0.85], x, [3; -1]);
r.settling = filter(1, [1 -0.99], x);
r.integrator = filter(1, [1 -1], x);
r.spoilt = isnan(filter(1, [1 -0.5], [x(1:5000); NaN; x]));
r.correlation = xcorr(x(1:3000), x(101:3100));
r.rectangle = imerode(reshape(x(1:900), 30, 30), ones(4, 6));
r.grown = imdilate(mask, ones(5, 4));
r.distance = round(100 * double(bwdist(mask)));
r.ranges = accumarray(1 + mod(1:500, 7)', x(1:500), [9 1], @(v) max(v) - min(v));
end
