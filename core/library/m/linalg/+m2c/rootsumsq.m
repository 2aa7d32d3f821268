function n = rootsumsq(x, dim)
% The 2-norm along DIM, for elements whose squares neither overflow nor underflow.
if isreal(x)
    n = sqrt(m2c.reduce('sum', x .* x, dim));
else
    n = sqrt(m2c.reduce('sum', real(x) .^ 2 + imag(x) .^ 2, dim));
end
end
