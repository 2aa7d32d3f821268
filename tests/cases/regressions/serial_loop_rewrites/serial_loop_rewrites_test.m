digest = @(name, x) fprintf('%s: %s %.10g\n', name, mat2str(size(x)), sum(x(:) .* (1 + mod(37*(1:numel(x))', 101))));
u = reshape(mod((1:75*90).^2, 23), 75, 90);
keys = mod((1:75)'.^2, 11) - 1;
keys(3:5) = [NaN 2.5 1e12];
for steps = [0 1 6 13]
    [wave, before, wide, skewed, sums, sizes, value, cut] = serial_loop_rewrites(u, mod(u, 3), steps, keys);
    digest('wave', wave); digest('before', before); digest('wide', wide); digest('skewed', skewed);
    digest('sums', sums); digest('sizes', sizes); digest('value', value); digest('cut', cut);
end
