t = [0.2 0.5 1 2 3 5 8];
data = [0.2 0.38 0.5 0.46 0.39 0.34 0.33; 0.01 0.07 0.2 0.45 0.58 0.66 0.67];
[k, rmse, iters] = reaction_kinetics(t, data, [0.5 0.5 0.5]);
fprintf('%.6f\n', k, rmse, iters);
