a = 1:600;
for way = 1:9
    for last = [600 0.5]
        try
            fprintf('%d: %.10g\n', way, state_after_error(a, [2:600, last], way));
        catch
            fprintf('%d fails, and leaves %.10g\n', way, state_after_error(a, a, 0));
        end
    end
end
