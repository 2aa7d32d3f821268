function y = heaviside(x)
% The unit step, which is one half at zero.
y = (sign(x) + 1) / 2;
end
