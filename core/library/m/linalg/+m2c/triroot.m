function R = triroot(T)
% The principal square root of an upper triangular matrix.
n = size(T, 1);
d = m2c.diagonal(T);
% Rounding must not push an eigenvalue on the negative axis to the other side of the cut.
d = complex(real(d), m2c.select(abs(imag(d)) < 10 * n * eps(class(T)) * abs(d), 0, imag(d)));
R = diag(sqrt(d));
coder.unroll(false);
for j = 2:n
    for i = j - 1:-1:1
        rest = T(i, j) - R(i, :) * R(:, j);
        R(i, j) = m2c.select(rest == 0, 0, rest / (R(i, i) + R(j, j)));
    end
end
end
