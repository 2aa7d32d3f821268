function [G, y] = planerot(x)
% The Givens rotation G that makes the second element of the 2-by-1 X zero, and Y = G * X.
G = m2c.select(x(2) == 0, eye(2), [x'; -x(2), x(1)] / norm(x));
y = m2c.select(x(2) == 0, x, [norm(x); 0]);
end
