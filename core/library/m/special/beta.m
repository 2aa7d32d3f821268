function y = beta(a, b)
% The beta function.
y = exp(betaln(a, b));
end
