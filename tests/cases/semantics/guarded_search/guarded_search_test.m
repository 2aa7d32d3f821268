[best, at] = guarded_search([-1 0 NaN Inf 1e-320, 0.37 * (1:67)], mod(0:199, 23));
fprintf('%.12g %g\n', [best; at]);
