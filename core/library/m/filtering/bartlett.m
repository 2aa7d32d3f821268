function w = bartlett(n)
% The triangular window with zero ends.
w = 1 - abs(m2c.windowaxis(n));
end
