function [times, unit, rates] = spike_sorter(v, fs, opts) %#codegen
% Detect spikes, project their waveforms on two components, and split them in two units.
v = v(:) - movmean(v(:), 41);
sigma = median(abs(v)) / 0.6745;
crossing = find(v(2:end) < -opts.k*sigma & v(1:end-1) >= -opts.k*sigma) + 1;
crossing = crossing([true; diff(crossing) > opts.dead]);
crossing(crossing <= 5 | crossing > numel(v) - 12) = [];
W = zeros(numel(crossing), 13);
times = [];
for s = 1:numel(crossing)
    [~, k] = min(v(crossing(s) + (0:3)));
    at = crossing(s) + k - 1;
    W(s, :) = v(at-4:at+8);
    times = [times; at/fs]; %#ok<AGROW>
end
[V, D] = eig(cov(W));
[~, order] = sort(diag(D), 'descend');
pc = (W - mean(W)) * V(:, order(1:2));
if corr(pc(:, 1), min(W, [], 2)) < 0
    pc = -pc;
end
unit = 1 + (pc(:, 1) > 0);
rates = zeros(2, 4);
for u = unique(unit)'
    counts = histc(times(unit == u), linspace(0, numel(v)/fs, 5));
    rates(u, :) = counts(1:4);
end
end
