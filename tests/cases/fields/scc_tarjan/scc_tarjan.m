function [comp, sizes] = scc_tarjan(src, dst)
n = max([src(:); dst(:)]);
adj = arrayfun(@(u) dst(src == u), 1:n, 'UniformOutput', false);
index = zeros(1,n); low = index; onst = false(1,n); S = []; counter = 0; comp = {};
for v = 1:n
    if ~index(v), connect(v); end
end
sizes = cellfun(@length, comp);
[sizes, o] = sort(sizes, 'descend'); comp = comp(o);
    function connect(u)
        counter = counter + 1; index(u) = counter; low(u) = counter; S = [u S]; onst(u) = true;
        for w = adj{u}
            if index(w) == 0
                connect(w); low(u) = min(low(u), low(w));
            elseif onst(w)
                low(u) = min(low(u), index(w));
            end
        end
        if low(u) == index(u)
            k = find(S == u); comp{end+1} = sort(S(1:k)); onst(S(1:k)) = false; S(1:k) = [];
        end
    end
end
