function y = acotd(x)
% The inverse cotangent, in degrees.
y = atand(1 ./ x);
end
