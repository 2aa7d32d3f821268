function y = sawtooth(t, peak)
% A sawtooth wave of period 2*pi, with its peak at the end or at a given fraction of it.
if nargin < 2
    peak = 1;
end
phase = mod(t / (2 * pi), 1);
y = m2c.select(phase < peak, 2 * phase / peak - 1, 1 - 2 * (phase - peak) / (1 - peak));
end
