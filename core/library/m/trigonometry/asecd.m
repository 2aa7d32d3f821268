function y = asecd(x)
% The inverse secant, in degrees.
y = acosd(1 ./ x);
end
