function y = recurrence(x)
%RECURRENCE A loop that cannot be parallel, between two array statements that are.
y = 2 * x;
for i = 2:numel(y)
    y(i) = sin(y(i - 1)) + y(i);
end
y = y + 1;
end
