function out = wind_wake(xy, turb, site, nSweeps)
%WIND_WAKE Annual energy with a Gaussian wake model and pattern-search siting.
if nargin < 4, nSweeps = 0; end
edges = 3:2:25;
U = (edges(1:end-1) + edges(2:end))/2;
A = site.meanSpeed(:) / gamma(1 + 1/site.k);
prob = -diff(exp(-(edges ./ A).^site.k), 1, 2) .* site.freq(:) / sum(site.freq);

best = farmEnergy(xy, turb, site, U, prob);
out.history = sum(best);
step = turb.D;
moves = [1 0; -1 0; 0 1; 0 -1];
for sweep = 1:nSweeps
    for i = 1:size(xy, 1)
        for m = 1:size(moves, 1)
            trial = xy;
            trial(i, :) = xy(i, :) + step*moves(m, :);
            gap = vecnorm(xy([1:i-1, i+1:end], :) - trial(i, :), 2, 2);
            if min(gap) < 3*turb.D || ~inpolygon(trial(i, 1), trial(i, 2), site.bx, site.by)
                continue
            end
            e = farmEnergy(trial, turb, site, U, prob);
            if sum(e) > sum(best) + 1e-6
                xy = trial;
                best = e;
            end
        end
    end
    out.history(end+1) = sum(best);
    step = 0.7*step;
end
gross = 8760e-6 * sum(prob, 1) * interp1(turb.u, turb.power, U(:), 'linear', 0);
out.xy = xy;
out.aep = best;
out.wakeLoss = 100*(1 - mean(best)/gross);
out.density = size(xy, 1) * max(turb.power) / polyarea(site.bx, site.by) * 1e3;
end

function aep = farmEnergy(xy, turb, site, U, prob)
aep = zeros(size(xy, 1), 1);
for s = 1:numel(site.dir)
    th = 270 - site.dir(s);
    p = xy * [cosd(th) -sind(th); sind(th) cosd(th)];
    dx = p(:, 1) - p(:, 1)';
    dy = p(:, 2) - p(:, 2)';
    sig = site.kw*max(dx, 0)/turb.D + 1/sqrt(8);
    def = (1 - sqrt(1 - turb.Ct ./ (8*sig.^2))) .* exp(-0.5*(dy ./ (sig*turb.D)).^2);
    def(dx <= 1) = 0;
    ueff = (1 - sqrt(sum(def.^2, 2))) * U;
    aep = aep + 8760e-6 * interp1(turb.u, turb.power, ueff, 'linear', 0) * prob(s, :)';
end
end
