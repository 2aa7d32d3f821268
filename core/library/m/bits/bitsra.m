function y = bitsra(x, k)
% Shift bits to the right keeping the sign, or scale a floating-point number down.
y = bitsll(x, -double(k));
end
