function X = mldivide(A, B)
% Solve A * X = B, in the least-squares sense when A is not square.
if numel(A) == 1
    X = B ./ A;
elseif isinteger(A) || isinteger(B)
    error('Integers can only be divided by a scalar: convert with double or single.');
else
    [A, B] = m2c.system('mldivide', A, B);
    if size(A, 1) == size(A, 2)
        X = of_square(A, B);
    else
        X = of_rectangle(A, B);
    end
end
end

function X = of_square(A, B)
if m2c.known(size(A, 1) <= 4)
    % Looking for a triangle would cost as much as it saves.
    X = m2c.lusolve(A, B);
    return
end
upper = istriu(A);
lower = istril(A);
if upper
    m2c.warnsingular(A);
    X = m2c.trisolve(A, B, true, false);
elseif lower
    m2c.warnsingular(A);
    X = m2c.trisolve(A, B, false, false);
else
    X = m2c.lusolve(A, B);
end
end

function X = of_rectangle(A, B)
[m, n] = size(A);
if m2c.known(size(B, 2) <= 8)
    % As the last columns, B is reflected along with A, and Q is never formed.
    [~, R] = m2c.qr([A, B], true);
    B = R(1:m2c.min(m, n), n + (1:size(B, 2)));
    R = R(1:m2c.min(m, n), 1:n);
else
    [Q, R] = m2c.qr(A, true);
    B = Q' * B;
end
pivots = abs(m2c.diagonal(R));
if m < n || m2c.reduce('any', pivots <= sqrt(eps(class(A))) * m2c.reduce('sum', pivots, 1) / n, 1)
    X = basic(R, B, m2c.max(m, n) * eps(class(A)));
else
    X = m2c.trisolve(R, B, true, false);
end
end

function X = basic(A, B, tolerance)
% The solution with no more nonzero rows than A has rank, for A with no more rows than columns.
[p, R, B] = m2c.pivots(A, B);
X = m2c.fill(m2c.zero(A, B), [size(A, 2), size(B, 2)]);
found = 0;
coder.gpu.nokernel();
coder.unroll(false);
for k = size(A, 1):-1:1
    if ~(abs(R(k, k)) <= tolerance * abs(R(1, 1)))
        X(p(k), :) = B(k, :) / R(k, k);
        B = B - R(:, k) .* X(p(k), :);
        found = found + 1;
    end
end
if coder.target('MATLAB') && found < size(A, 1)
    warning('MATLAB:rankDeficientMatrix', 'Rank deficient, rank = %d.', found);
end
end
