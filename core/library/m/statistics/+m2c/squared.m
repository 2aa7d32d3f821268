function y = squared(x)
% The squared magnitude, without a square root.
if isreal(x)
    y = x .* x;
else
    y = real(x) .* real(x) + imag(x) .* imag(x);
end
end
