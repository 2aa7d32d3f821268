function [falls, moves, last, level, ticks, kept] = steady_totals(w)
% A running total never falls on terms that are not negative, and stands still on zeros.
c = cumsum(w);
across = cumsum([w; w], 2);
survival = cumprod(1 - w / 1e4);
total = 0;
looped = zeros(size(w));
for i = 1:numel(w)
    total = total + w(i);
    looped(i) = total;
end
steps = diff([c; across; looped; -survival], 1, 2);
falls = sum(steps < 0, 2);
moves = sum(steps ~= 0 & w(2:end) == 0, 2);
last = find(c >= c(end), 1);
level = sum(sqrt(c(51:end) - c(1:end - 50)) == 0);

% Ten tenths fall short of one, but only when they are added in order.
tenths = 0.1 * (w > 0);
clock = 0;
ticks = 0;
for i = 1:numel(w)
    clock = clock + tenths(i);
    ticks = ticks + floor(clock);
end

% A sum that the trip does not keep is not its total.
total = 0;
tried = zeros(size(w));
for i = 1:numel(w)
    next = total + w(i);
    tried(i) = next;
    if w(i) > 0.5
        continue
    end
    total = next;
end
kept = [total, sum(tried)];
end
