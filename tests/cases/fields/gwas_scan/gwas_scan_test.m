[s, m] = ndgrid(1:50, 1:18);
G = int8(mod(floor(s.^2 .* m * 0.37 + m.^2), 3));
G(:, 7) = 0; G(mod(s + 5*m, 23) == 0) = -1;
age = sin((1:50)');
y = 0.9*double(G(:, 4)) - 0.7*double(G(:, 11)) + age + 0.4*cos((1:50)'.^2);
[beta, pval, hits] = gwas_scan(G, y, age, 0.05);
fprintf('%.8g\n', beta, pval, hits);
