function b = fir1(order, cutoff, varargin)
% A windowed FIR filter: 'low', 'high', 'bandpass' or 'stop', with cutoffs as fractions of the Nyquist frequency.
[given, data] = m2c.flags('fir1', {'low', 'high', 'bandpass', 'stop'}, varargin{:});
if numel(cutoff) > 2
    error('fir1 supports one or two cutoffs.');
end
inverted = given.high || given.stop;
if inverted
    order = order + mod(order, 2);
end
t = (0:order) - order / 2;
low = cutoff(1) * (numel(cutoff) == 2);
b = cutoff(end) * sinc(cutoff(end) * t) - low * sinc(low * t);
if inverted
    b = (t == 0) - b;
end
b = b .* m2c.row(m2c.argument(data, 1, hamming(order + 1)));
centre = given.high + (numel(cutoff) == 2 && ~inverted) * mean(cutoff);
b = b / abs(sum(b .* cospi(centre * t)));
end
