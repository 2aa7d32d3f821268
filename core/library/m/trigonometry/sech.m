function y = sech(x)
% The hyperbolic secant.
y = 1 ./ cosh(x);
end
