function y = secd(x)
% The secant of an angle in degrees.
y = 1 ./ cosd(x);
end
