k = 1:140;
arrival = cumsum(-4.3*log(0.01 + 0.98*mod(k*0.6180339887, 1)));
dest = 1 + mod(k.^2 + 3*k + floor(k/4), 13);
lift = struct('nCars', 3, 'capacity', 10, 'dwell', 4, 'transfer', 1.13, 'door', 5.2, ...
              'floorHeight', 3.6, 'speed', 2.5, 'accel', 0.9);
for nc = [3 5]
    lift.nCars = nc;
    [s, trips] = elevator_traffic(arrival, dest, lift);
    fprintf('cars %.10g trips %.10g load %.10g RTT %.10g\n', nc, size(trips, 1), mean(trips(:, 3)), mean(trips(:, 5)));
    fprintf('wait %.10g sd %.10g journey %.10g interval %.10g\n', s.meanWait, s.stdWait, s.meanJourney, s.interval);
    fprintf('percentiles %.10g %.10g %.10g\n', s.waitPct);
    fprintf('hist'); fprintf(' %.10g', s.waitHist); fprintf('\n');
    fprintf('busy'); fprintf(' %.10g', s.busy); fprintf('\n');
    fprintf('max queue %.10g Erlang C %.10g\n', s.maxQueue, s.erlangC);
end
