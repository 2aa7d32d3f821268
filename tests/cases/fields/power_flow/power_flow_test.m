lines = [1 2 .02 .06; 1 3 .08 .24; 2 3 .06 .18; 2 4 .06 .18; 2 5 .04 .12; 3 4 .01 .03; 4 5 .08 .24];
[V, losses, iter] = power_flow(lines, [0; 0.2; -0.45-0.15i; -0.4-0.05i; -0.6-0.1i], 2, [1.06 1.04]);
fprintf('%.9g\n', abs(V), angle(V(2:end))*180/pi, losses, iter);
