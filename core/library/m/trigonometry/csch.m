function y = csch(x)
% The hyperbolic cosecant.
y = 1 ./ sinh(x);
end
