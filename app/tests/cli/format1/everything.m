function [y, total] = everything(x, options, points, layers, pair, label, order)
%EVERYTHING Takes an input of each kind.
global gain
y = gain * options.weight * x .^ order + offset(pair{1});
kept = [];
for k = 1:numel(points)
    kept(k) = points(k).mass;
end
total = sum(kept) + sum(layers(2).taps) + strlength(label) + numel(pair{2});
end
