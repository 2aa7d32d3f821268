x = 1 + mod(1:700, 7);
calls = {{x, 700, 1}, {x, 2e8, 1}, {x, 0, 2}, {[-1, x(2:end)], 0, 2}};
for k = 1:4
    try
        fprintf('%g\n', sum(checked_total(calls{k}{:})));
    catch
        fprintf('call %d fails\n', k);
    end
end
