function y = lcm(a, b)
% The least common multiple.
y = abs(a .* (b ./ max(gcd(a, b), 1)));
end
