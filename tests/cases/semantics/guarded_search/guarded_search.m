function [best, at] = guarded_search(x, w) %#codegen
% The first of equal values wins, and a search that finds nothing keeps its start.
best = zeros(size(x));
at = zeros(size(x));
for i = 1:numel(x)
    top = -Inf;
    place = 0.25;
    for j = 1:numel(w)
        room = x(i) - w(j);
        if room > 0
            value = log(room) + 0.125 * w(j);
            if value > top
                top = value;
                place = j / 2 + i;
            end
        end
    end
    best(i) = top;
    at(i) = place;
end
end
