L={1.5,0;'TiO2',60;'SiO2',95;'TiO2',60;1,0};
[R,p]=tmm_stack(450:25:700,L,60);
fprintf('%.8g\n', R, p);
