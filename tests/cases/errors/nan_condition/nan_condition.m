function n = nan_condition(x)
n = 0;
for k = 1:numel(x)
    if x(k)
        n = n + 1;
    end
end
end
