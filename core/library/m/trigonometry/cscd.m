function y = cscd(x)
% The cosecant of an angle in degrees.
y = 1 ./ sind(x);
end
