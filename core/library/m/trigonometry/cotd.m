function y = cotd(x)
% The cotangent of an angle in degrees.
y = 1 ./ tand(x);
end
