function y = downsample(x, n, phase)
% Keep every Nth sample.
if nargin < 3
    phase = 0;
end
dim = m2c.stretchdim(x, numel(1 + phase:n:1), {}, 1);
y = m2c.take(x, dim, 1 + phase:n:size(x, dim));
end
