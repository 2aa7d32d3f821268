function X = sqrtm(A)
% The principal square root of a matrix.
A = m2c.square('sqrtm', A);
if ishermitian(A)
    [V, d] = m2c.eigh(A);
    d = m2c.select(d < 0 & ~m2c.significant(abs(d), A), 0, d);
    X = (V .* sqrt(complex(d)).') * V';
else
    [Q, T] = m2c.schur(A);
    X = Q * m2c.triroot(T) * Q';
end
X = m2c.asreal('sqrtm', X, A);
end
