function y = betaln(a, b)
% The logarithm of the beta function.
y = gammaln(a) + gammaln(b) - gammaln(a + b);
end
