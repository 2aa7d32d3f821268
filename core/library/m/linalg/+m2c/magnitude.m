function scale = magnitude(A)
% A power of two near the 1-norm of A(:). Dividing by it is exact, and makes the large elements safe to square.
total = m2c.reduce('sum', abs(real(A(:))) + abs(imag(A(:))), 1);
scale = m2c.ldexp(m2c.like(1, A), m2c.exponent(total) - 1);
end
