function [first, count] = convspan(name, n, taps, shape)
% The part of the full convolution of N samples with TAPS that SHAPE keeps.
switch m2c.word(shape)
    case 'full'
        first = 1;
        count = m2c.max(n + m2c.max(taps, 1) - 1, taps);
    case 'same'
        first = floor(taps / 2) + 1;
        count = n;
    case 'valid'
        first = m2c.max(taps, 1);
        count = m2c.max(n - first + 1, 0);
    otherwise
        m2c.badoption(name, shape);
end
end
