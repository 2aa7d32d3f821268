function [best, dist, info] = stroke_match(query, templates, opts)
%STROKE_MATCH Classify a pen stroke (N-by-2) against a cell array of templates.
q = strokeFeatures(query, opts);
feats = cellfun(@(s) strokeFeatures(s, opts), templates, 'UniformOutput', false);
dist = zeros(1, numel(feats));
paths = cell(size(feats));
for k = 1:numel(feats)
    [dist(k), paths{k}] = bandedDtw(q, feats{k}, ceil(opts.band*opts.nPoints));
end
[sorted, order] = sort(dist);
best = order(1);
info.path = paths{best};
info.margin = 1 - sorted(1)/sorted(2);
info.maxWarp = max(abs(diff(info.path, 1, 2)));
score = exp(-(dist - sorted(1))/opts.temperature);
info.prob = score/sum(score);

% residual rotation after alignment (orthogonal Procrustes)
[U, ~, V] = svd(q(info.path(:, 1), 1:2)' * feats{best}(info.path(:, 2), 1:2));
Rot = U * diag([1, det(U*V')]) * V';
info.slantDeg = atan2(Rot(2, 1), Rot(1, 1))*180/pi;
end

function f = strokeFeatures(p, opts)
p = p([true; any(diff(p) ~= 0, 2)], :);       % pen at rest
p = filter([1 2 1]/4, 1, p([1 1:end end], :));
p = p(3:end, :);
s = [0; cumsum(sqrt(sum(diff(p).^2, 2)))];
p = interp1(s/s(end), p, linspace(0, 1, opts.nPoints)');
p = p - mean(p, 1);
p = p / max(max(p) - min(p));
th = atan2(gradient(p(:, 2)), gradient(p(:, 1)));
f = [p, opts.dirWeight*[cos(th), sin(th)]];
end

function [d, route] = bandedDtw(a, b, band)
n = size(a, 1); m = size(b, 1);
cost = sqrt(sum((permute(a, [1 3 2]) - permute(b, [3 1 2])).^2, 3));
D = inf(n + 1, m + 1);
D(1, 1) = 0;
from = zeros(n, m);
for i = 1:n
    for j = max(1, i - band):min(m, i + band)
        [v, from(i, j)] = min([D(i, j), D(i, j+1), D(i+1, j)]);
        D(i+1, j+1) = cost(i, j) + v;
    end
end
back = [1 1; 1 0; 0 1];
route = [n m];
while ~isequal(route(1, :), [1 1])
    route = [route(1, :) - back(from(route(1, 1), route(1, 2)), :); route]; %#ok<AGROW>
end
d = D(end, end) / size(route, 1);
end
