fcc = [0 0 0; 0.5 0.5 0; 0.5 0 0.5; 0 0.5 0.5];
xtal.abc = [5.6402 5.6402 5.6402];
xtal.angles = [90 90 90];
xtal.atoms = [fcc, repmat([11 1.6], 4, 1); mod(fcc + 0.5, 1), repmat([17 1.3], 4, 1)];
xtal.grain = 600;
inst = struct('lambda', 1.5406, 'uvw', [0.012 -0.004 0.008], 'eta', 0.4, 'background', [-0.01 2]);
tt = 20:0.05:80;
[y, pk] = xrd_powder(xtal, tt, inst);
for k = 1:numel(pk)
    fprintf('2th %.10g d %.10g m %.10g I %.10g w %.10g\n', pk(k).pos, pk(k).d, pk(k).mult, pk(k).intensity, pk(k).fwhm);
end
[ymax, im] = max(y);
fprintf('NaCl max %.10g at %.10g area %.10g\n', ymax, tt(im), trapz(tt, y));
xtal.abc = [3.2094 3.2094 5.2108];
xtal.angles = [90 90 120];
xtal.atoms = [1/3 2/3 0.25 12 1.4; 2/3 1/3 0.75 12 1.4];
[y, pk] = xrd_powder(xtal, tt, inst);
fprintf('Mg peaks %.10g total %.10g area %.10g\n', numel(pk), sum([pk.intensity]), trapz(tt, y));
