function [path, cost, info] = astar_grid(map, start, goal)
% A* on an occupancy grid, 8-connected
validateattributes(map, {'logical','numeric'}, {'2d','nonempty'});
open = struct('pos', start, 'g', 0, 'f', heur(start), 'parent', 0);
closed = struct('pos', {}, 'g', {}, 'f', {}, 'parent', {});
seen = false(size(map));
path = []; cost = Inf; info.status = 'no path';
moves = [-1 0; 1 0; 0 -1; 0 1; -1 -1; -1 1; 1 -1; 1 1];
while ~isempty(open)
    [~, k] = min([open.f]);
    cur = open(k); open(k) = [];
    if seen(cur.pos(1), cur.pos(2)), continue, end
    seen(cur.pos(1), cur.pos(2)) = true;
    closed(end+1) = cur;
    if isequal(cur.pos, goal)
        cost = cur.g; n = numel(closed);
        while n > 0
            path = [closed(n).pos; path];
            n = closed(n).parent;
        end
        info.status = 'found';
        break
    end
    for mv = moves'
        p = cur.pos + mv';
        if any(p < 1) || any(p > size(map)) || map(p(1), p(2)), continue; end
        g = cur.g + norm(mv);
        open(end+1) = struct('pos', p, 'g', g, 'f', g + heur(p), 'parent', numel(closed));
    end
end
info.expanded = nnz(seen);
info.msg = sprintf('%s after %d nodes', info.status, info.expanded);
    function h = heur(p)
        h = hypot(p(1)-goal(1), p(2)-goal(2));
    end
end
