global gain
gain = 2.5;
points = struct('mass', {1, 2, 3});
layers = struct('taps', {[1 2], [3 4]});
everything(ones(4, 3), struct('weight', 2), points, layers, {1, 'ab'}, "run", 2);
