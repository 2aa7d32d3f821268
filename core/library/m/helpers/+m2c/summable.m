function x = summable(x)
% Logical and char become double, as they do in a sum.
if ~isnumeric(x)
    x = double(x);
end
end
