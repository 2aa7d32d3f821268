function [order, calls] = nested_recursion(adjacent, start)
% A recursive nested function changes the variables around it, and sees its parent's global.
global weight
weight = 10;
seen = false(1, size(adjacent, 1));
order = [];
calls = 0;
deepest = visit(start, 1);
fprintf('%d ', order, calls, deepest);
fprintf('\n');

    function depth = visit(node, level)
        seen(node) = true;
        order(end + 1) = node;
        calls = calls + weight;
        depth = level;
        for next = find(adjacent(node, :))
            if ~seen(next)
                depth = max(depth, visit(next, level + 1));
            end
        end
    end
end
