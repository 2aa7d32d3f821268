k = (1:12)';
elements = [7000 + 90*k, mod(0.077*k, 0.9), 50 + 3*k, 29*k, 41*k, 67*k];
[pos, closest, when] = kepler_orbits(elements, linspace(0, 6000, 41), 398600.4418);
fprintf('%s\n', mat2str(size(pos)));
fprintf('%.10g\n', sum(abs(pos(:))), closest, when);
