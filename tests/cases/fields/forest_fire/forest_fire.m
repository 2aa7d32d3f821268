function [state, rep] = forest_fire(fuel, elev, ignition, par)
%FOREST_FIRE Deterministic heat-accumulation cellular model of fire spread.
BARE = 0; GREEN = 1; BURNING = 2; BURNT = 3;
[ny, nx] = size(fuel);
state = repmat(uint8(GREEN), ny, nx);
state(fuel < par.minFuel) = BARE;
state(sub2ind([ny nx], ignition(:, 1), ignition(:, 2))) = BURNING;
arrival = inf(ny, nx);
arrival(state == BURNING) = 0;
heat = zeros(ny, nx);

% directional spread weights from wind and slope
nb = [-1 -1; -1 0; -1 1; 0 -1; 0 1; 1 -1; 1 0; 1 1];
[gx, gy] = gradient(elev, par.dx);
W = zeros(ny, nx, 8);
for k = 1:8
    e = nb(k, [2 1]) / norm(nb(k, :));
    W(:, :, k) = exp(0.13*dot(par.wind, e) + 2.5*(gx*e(1) + gy*e(2))) / norm(nb(k, :));
end

active = zeros(1, par.maxSteps);
for step = 1:par.maxSteps
    burning = state == BURNING;
    if ~any(burning(:))
        active(step:end) = [];
        break
    end
    active(step) = nnz(burning);
    release = min(fuel, par.burnRate) .* burning;
    fuel = fuel - release;
    padded = zeros(ny + 2, nx + 2);
    padded(2:end-1, 2:end-1) = release;
    heat = par.retention * heat;
    for k = 1:8
        moved = circshift(padded, nb(k, :));
        heat = heat + W(:, :, k) .* moved(2:end-1, 2:end-1);
    end
    lit = state == GREEN & heat > 0.25 + 2.6*par.moisture;
    state(burning & fuel < 1e-9) = BURNT;
    state(lit) = BURNING;
    arrival(lit) = step;
end

scar = isfinite(arrival);
[r, c] = find(scar);
ax = sqrt(sort(eig(cov([c r])), 'descend'));
rep.active = active;
rep.hectares = nnz(scar) * par.dx^2 / 1e4;
rep.edgeCells = nnz(scar & conv2(double(scar), [0 1 0; 1 0 1; 0 1 0], 'same') < 4);
rep.centroid = mean([c r]) * par.dx;
rep.elongation = ax(1)/ax(2);
rep.meanArrival = mean(arrival(scar));
rep.fuelLeft = sum(fuel(:));
end
