for n = [1 33 128 421]
    k = (1:n)';
    [pull, density, nearest, energy] = all_pairs([sin(k * 1.7), cos(k * 0.31) + k / 300], 1 + mod(k, 5));
    weights = 1 + mod(k', 7);
    fprintf('%d: %.9g %.9g %.9g %.9g %.9g\n', n, weights * [pull, density, nearest, energy]);
end
