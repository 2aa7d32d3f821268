count = [0 0];
for k = 1:20
    count = count + one_value_per_element(reshape(abs(sin((1:60000) .^ 2 + k)) + 1 / k, 100, 600));
end
fprintf('%d %d\n', count);
