epsr = ones(30, 22); epsr(:, 9:14) = 4;
[Ez, probe] = fdtd_waveguide(epsr, 80, struct('i', 7, 'j', 10:13, 'f', 0.05));
fprintf('%s %.6g %.6g\n', class(Ez), max(abs(Ez(:))), max(abs(probe(:, 1))));
