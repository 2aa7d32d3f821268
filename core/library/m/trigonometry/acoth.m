function y = acoth(x)
% The inverse hyperbolic cotangent.
y = atanh(1 ./ x);
end
