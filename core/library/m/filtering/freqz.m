function [h, w] = freqz(b, varargin)
% The frequency response of a filter, at 512 or N points up to the Nyquist frequency or at given frequencies.
rate = m2c.argument(varargin, 3, 2 * pi);
w = m2c.argument(varargin, 2, 512);
if m2c.scalarform(w, 'freqz')
    w = (0:w - 1)' * rate / (2 * w);
end
delay = exp(-2i * pi * w / rate);
h = polyval(flip(b), delay) ./ polyval(flip(m2c.argument(varargin, 1, 1)), delay);
end
