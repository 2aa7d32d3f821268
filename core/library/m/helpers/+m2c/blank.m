function x = blank(x, condition)
% X, or [] if it is empty while CONDITION holds. Compiled code goes on with a vector that keeps its orientation.
if condition && isempty(x)
    x = reshape(x, 0, 0);
end
end
