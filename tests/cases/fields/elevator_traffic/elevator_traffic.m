function [stats, trips] = elevator_traffic(arrival, dest, lift)
%ELEVATOR_TRAFFIC Up-peak simulation of a lift group serving one lobby queue.
[arrival, order] = sort(arrival(:));
dest = dest(order);
n = numel(arrival);
freeAt = (0:lift.nCars-1) * 0.5;
waitT = nan(n, 1);
journey = nan(n, 1);
trips = zeros(0, 5);      % car, departure, load, stops, round-trip time
next = 1;
while next <= n
    [t0, car] = min(freeAt);
    t0 = max(t0, arrival(next));
    last = min(find(arrival <= t0 + lift.dwell, 1, 'last'), next + lift.capacity - 1);
    pax = next:last;
    waitT(pax) = max(t0 - arrival(pax), 0);
    t = t0 + lift.dwell + numel(pax)*lift.transfer;
    depart = t;
    stops = unique(dest(pax));
    here = 0;
    for fl = stops(:)'
        out = pax(dest(pax) == fl);
        t = t + flightTime(fl - here, lift) + lift.door + numel(out)*lift.transfer;
        journey(out) = t - arrival(out);
        here = fl;
    end
    freeAt(car) = t + flightTime(here, lift) + lift.door;
    trips(end+1, :) = [car, depart, numel(pax), numel(stops), freeAt(car) - t0]; %#ok<AGROW>
    next = last + 1;
end

stats.meanWait = mean(waitT);
stats.stdWait = std(waitT);
stats.waitPct = interp1(((1:n) - 0.5)/n, sort(waitT), [0.5 0.75 0.9]);
stats.waitHist = histc(waitT, [0 10 30 60 120 Inf]);
stats.meanJourney = mean(journey);
stats.interval = mean(diff(sort(trips(:, 2))));
stats.busy = accumarray(trips(:, 1), trips(:, 5), [lift.nCars 1]) / max(freeAt);
ev = sortrows([arrival, ones(n, 1); arrival + waitT + 1e-6, -ones(n, 1)]);
stats.maxQueue = max(cumsum(ev(:, 2)));

% Erlang C cross-check, one car load being one customer
c = lift.nCars;
a = min(sum(trips(:, 5)) / max(freeAt), 0.999*c);
tail = a^c / factorial(c) * c/(c - a);
stats.erlangC = tail / (sum(a.^(0:c-1) ./ factorial(0:c-1)) + tail);
end

function t = flightTime(nFloors, lift)
s = nFloors * lift.floorHeight;
if s >= lift.speed^2 / lift.accel
    t = s/lift.speed + lift.speed/lift.accel;
else
    t = 2*sqrt(s/lift.accel);
end
end
