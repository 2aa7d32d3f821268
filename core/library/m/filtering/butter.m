function [b, a] = butter(order, cutoff, varargin)
% The transfer function of a digital Butterworth filter: 'low', 'high', 'bandpass' or 'stop'.
given = m2c.flags('butter', {'low', 'high', 'bandpass', 'stop'}, varargin{:});
if any(cutoff <= 0 | cutoff >= 1)
    error('The cutoffs of butter must lie between 0 and 1.');
end
warped = tan(pi * cutoff / 2);
poles = exp(1i * pi * (order + 1:2:3 * order - 1)' / (2 * order));
if m2c.known(numel(cutoff) == 1)
    poles = warped * poles;
    roots = (2 * given.high - 1) * ones(order, 1);
    passed = 1 - 2 * given.high;
else
    half = poles * (warped(2) - warped(1)) / 2;
    poles = [half + sqrt(half .^ 2 - prod(warped)); half - sqrt(half .^ 2 - prod(warped))];
    centre = exp(2i * atan(sqrt(prod(warped))));
    roots = repmat(m2c.select(given.stop, [centre; conj(centre)], [1; -1]), order, 1);
    passed = m2c.select(given.stop, 1, centre);
end
a = real(poly((1 + poles) ./ (1 - poles)));
b = real(poly(roots));
b = b * abs(polyval(a, passed) / polyval(b, passed));
end
