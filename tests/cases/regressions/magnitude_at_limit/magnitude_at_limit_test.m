steps = (-20:20) * eps / 2;
near = [1.2 + steps'; 0.8 + steps'] + 1i * [1.6 + steps, 1.5 + steps];
z = [near(:); complex([Inf; NaN; 1e200; 1e-200; 0], [NaN; 0; 1e200; 1e-200; 2])];
fprintf('%d\n', magnitude_at_limit(z, [2 1.7]));
