x = [mod(7 * (1:300), 101); mod(11 * (1:300), 89); mod(3 * (1:300), 50)];
[h, best, at, g] = stale_reads(x, 1:5, mod((1:500) .^ 2, 4) + 1);
fprintf('%d ', h, best, at, g);
fprintf('\n');
