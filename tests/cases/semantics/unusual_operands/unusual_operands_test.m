edges = [0 -0 1 -3 Inf -Inf NaN 5e-324 -1e-310 1e-200 1.7e308 -1e300 2^-61 3e38 80.5];
[a, b] = ndgrid(edges, edges);
[q, r, l, s, e] = unusual_operands(a, b);
for k = 1:numel(edges)
    fprintf('%.15g ', q(k, :), r(k, :), l(k, :)); fprintf('\n');
    fprintf('single'); fprintf(' %.6g', s(k, :)); fprintf('\n');
end
fprintf('%.9g\n', e(:, 1), log(e(end)));
