function y = coth(x)
% The hyperbolic cotangent.
y = 1 ./ tanh(x);
end
