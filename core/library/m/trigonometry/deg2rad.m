function y = deg2rad(x)
% Radians from degrees.
y = (pi / 180) * x;
end
