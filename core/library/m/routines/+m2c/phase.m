function p = phase(z)
% Z divided by its magnitude, and 1 where it is zero.
p = m2c.select(z == 0, 1, sign(z));
end
