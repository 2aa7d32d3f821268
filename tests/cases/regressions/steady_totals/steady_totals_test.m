k = 1:20000;
w = abs(sin(k .^ 2)) .* (mod(k, 700) < 300);
[falls, moves, last, level, ticks, kept] = steady_totals(w);
fprintf('falls %s\n', mat2str(falls'));
fprintf('moves %s\n', mat2str(moves'));
fprintf('last %d, level %d, ticks %d\n', last, level, ticks);
fprintf('kept %.10g %.10g\n', kept);
