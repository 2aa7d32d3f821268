function y = rad2deg(x)
% Degrees from radians.
y = (180 / pi) * x;
end
