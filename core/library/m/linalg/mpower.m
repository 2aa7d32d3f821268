function X = mpower(A, p)
% A square matrix to a scalar power, or a scalar to a matrix power.
if numel(A) == 1 && numel(p) == 1
    X = A .^ p;
elseif isinteger(A) || isinteger(p)
    error('An integer power needs two scalars: use .^ for the elements, or convert with double.');
elseif numel(p) == 1
    X = of_matrix(m2c.cast(m2c.square('mpower', A), m2c.floatclass(A, p)), p(1));
elseif numel(A) == 1
    X = expm(log(m2c.tofloat(A(1))) * m2c.square('mpower', p));
else
    error('One side of ^ must be a scalar and the other square: use .^ for the elements.');
end
end

function X = of_matrix(A, p)
if m2c.known(p == 2)
    X = A * A;
elseif ~isreal(p) || p ~= floor(p) || isinf(p)
    [V, d] = m2c.eig(A);
    X = m2c.asreal('A power', (V .* (d .^ p).') / V, m2c.fill(m2c.zero(A, p), size(A)));
elseif p < 0
    X = by_squaring(inv(A), -p);
else
    X = by_squaring(A, p);
end
end

function X = by_squaring(A, p)
X = eye(size(A), 'like', A);
started = false;
while p > 0
    if mod(p, 2) == 1
        if started
            X = X * A;
        else
            X = A;
        end
        started = true;
    end
    p = floor(p / 2);
    if p > 0
        A = A * A;
    end
end
end
