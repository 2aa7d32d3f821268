function [q, r, l, s, e] = unusual_operands(a, b) %#codegen
% Quotients, roots and logarithms that share one test must each keep their special values.
q = a ./ b + 0 * (b ./ 3);
r = 1 ./ (a ./ b) - sqrt(abs(a)) ./ b;
l = log(abs(a)) + log(abs(b)) ./ 7;
s = single(a) ./ single(b) ./ sqrt(abs(single(b)));
e = erfc(a / 3);
end
