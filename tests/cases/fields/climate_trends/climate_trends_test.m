years = 2001:2008;
[x, y, t] = ndgrid(1:5, 1:4, 1:96);
temp = 15 + 8*sin(2*pi*t/12) + 0.002*t.*(y - 2) + 0.6*sin(x.*y.*t.^2*0.13);
temp(mod(x + 3*y + 5*t, 17) == 0) = NaN;
temp(2, 3, :) = NaN;
stats = climate_trends(temp, [-45 -15 15 45], years);
fprintf('%.10g\n', stats.slope, stats.('global'), stats.significant, stats.spread);
