function y = atand(x)
% The inverse tangent, in degrees.
y = rad2deg(atan(x));
end
