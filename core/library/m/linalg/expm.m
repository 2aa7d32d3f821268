function E = expm(A)
% The matrix exponential, by a Pade approximant of A scaled down, squared back up.
A = m2c.square('expm', A);
halvings = m2c.max(m2c.exponent(norm(A, 1)), 0);
A = A * 2 ^ -halvings;
degree = 8;
term = eye(size(A), 'like', A);
even = term;
odd = zeros(size(A), 'like', A);
coder.unroll(false);
for k = 1:2:degree
    term = (A * term) * ((degree - k + 1) / (k * (2 * degree - k + 1)));
    odd = odd + term;
    term = (A * term) * ((degree - k) / ((k + 1) * (2 * degree - k)));
    even = even + term;
end
E = m2c.lusolve(even - odd, even + odd);
for k = 1:halvings
    E = E * E;
end
end
