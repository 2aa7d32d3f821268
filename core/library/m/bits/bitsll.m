function y = bitsll(x, k)
% Shift bits to the left, or scale a floating-point number up.
if isfloat(x)
    y = pow2(x, k);
else
    y = bitshift(x, k);
end
end
