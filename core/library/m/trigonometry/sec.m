function y = sec(x)
% The secant.
y = 1 ./ cos(x);
end
