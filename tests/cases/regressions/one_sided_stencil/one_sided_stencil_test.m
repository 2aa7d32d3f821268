pattern = @(k) mod(((1:37)' + k) .^ 2 * 7 + (1:34) .* ((1:37)' + 4), 17) - 5;
for steps = [6 13 14]
    A = one_sided_stencil(pattern(0), pattern(1), steps);
    fprintf(' %d', sum(A, 1));
    fprintf('\n');
end
