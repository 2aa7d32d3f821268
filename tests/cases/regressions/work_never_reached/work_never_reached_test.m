[x, s] = work_never_reached((1:20)', (1:3)');
fprintf('%.8g\n', sum(x), s);
[x, s] = work_never_reached((1:500000)', zeros(0, 1));
fprintf('%.8g\n', sum(x), s);
