t = 0:719;
h = 2.1 + 1.3*cosd(28.9841042*t - 112) + 0.42*cosd(30*t - 150) + 0.21*cosd(15.0410686*t - 40) ...
    + 0.15*cosd(13.9430356*t - 310) + 0.25*cosd(28.4397295*t - 95) + 0.06*cosd(57.9682084*t - 200) ...
    + 0.03*sin(0.37*t.^2) + 4e-5*t;
h(200:230) = NaN;
h([50 400 555]) = h([50 400 555]) + [0.9 -0.7 1.1];
r = tide_harmonics(t, h);
for k = 1:numel(r.names)
    fprintf('%s amp %.10g phase %.10g err %.10g\n', r.names{k}, r.amp(k), r.phase(k), r.ampErr(k));
end
fprintf('z0 %.10g trend %.10g F %.10g explained %.10g\n', r.z0, r.trend, r.formFactor, r.explained);
fprintf('high waters %.10g MHW %.10g outliers %.10g\n', size(r.highWater, 1), mean(r.highWater(:, 2)), r.nOutliers);
r2 = tide_harmonics(t(1:168), h(1:168), struct('nIter', 3));
fprintf('one week: %s M2 %.10g\n', strjoin(r2.names, ','), r2.amp(1));
