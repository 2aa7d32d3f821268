function y = acscd(x)
% The inverse cosecant, in degrees.
y = asind(1 ./ x);
end
