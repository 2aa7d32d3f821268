function y = recursion_changes_state(n) %#codegen
% Only the deepest call changes the persistent array, so no statement between its two uses shows that it changes.
y = descend(n);
end

function y = descend(n)
persistent level
if isempty(level)
    level = 1:20;
end
if n == 0
    level = level + 100;
    y = zeros(1, 20);
else
    before = 2 * level;
    below = descend(n - 1);
    y = before + below;
end
end
