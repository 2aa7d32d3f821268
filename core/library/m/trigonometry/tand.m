function y = tand(x)
% The tangent of an angle in degrees.
y = sind(x) ./ cosd(x) + 0;
end
