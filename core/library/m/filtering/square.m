function y = square(t, duty)
% A square wave of period 2*pi, high for 50 or a given percentage of it.
if nargin < 2
    duty = 50;
end
y = 2 * (mod(t, 2 * pi) < 2 * pi * duty / 100) - 1;
end
