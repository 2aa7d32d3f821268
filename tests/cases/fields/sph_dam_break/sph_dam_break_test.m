[gx, gy] = ndgrid(0.02:0.04:0.2, 0.001:0.04:0.3);
par = struct('h', 0.05, 'm', 1.7, 'rho0', 1000, 'c', 10, 'dt', 1e-3, 'box', [0.6 0.5]);
[x, v, rho] = sph_dam_break([gx(:), gy(:)], par, 30);
fprintf('%.8g\n', mean(x), max(abs(v)), max(rho));
