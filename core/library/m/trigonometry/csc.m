function y = csc(x)
% The cosecant.
y = 1 ./ sin(x);
end
