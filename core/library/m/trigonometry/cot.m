function y = cot(x)
% The cotangent.
y = 1 ./ tan(x);
end
