function y = wrapped(x, low, turn)
% X brought into [LOW, LOW + TURN] by whole turns; a positive angle on the seam goes to the top.
y = mod(x - low, turn);
y = m2c.select(x >= low & x <= low + turn, x, m2c.select(y == 0 & x > 0, turn, y) + low);
end
