function y = acsch(x)
% The inverse hyperbolic cosecant.
y = asinh(1 ./ x);
end
