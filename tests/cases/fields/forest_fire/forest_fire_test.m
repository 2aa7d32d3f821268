[X, Y] = meshgrid(1:36, 1:28);
fuel = 1.1 + 0.5*sin(0.45*X).*cos(0.38*Y) + 0.2*sin(0.13*X.*Y);
fuel(1:19, 22:23) = 0;
elev = 90*exp(-((X - 25).^2 + (Y - 12).^2)/120);
par = struct('dx', 30, 'wind', [4 1.5], 'minFuel', 0.55, 'burnRate', 0.45, ...
             'retention', 0.8, 'moisture', 0.12, 'maxSteps', 80);
for m = [0.12 0.3]
    par.moisture = m;
    [s, r] = forest_fire(fuel, elev, [14 5; 15 5], par);
    fprintf('steps %.10g peak %.10g ha %.10g edge %.10g\n', numel(r.active), max(r.active), r.hectares, r.edgeCells);
    fprintf('centroid %.10g %.10g elongation %.10g\n', r.centroid, r.elongation);
    fprintf('arrival %.10g fuel left %.10g\n', r.meanArrival, r.fuelLeft);
    fprintf('states %.10g %.10g %.10g %.10g\n', arrayfun(@(v) nnz(s == v), 0:3));
end
