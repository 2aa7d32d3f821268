function X = mldivide(A, B)
% Solve A * X = B, in the least-squares sense when A is not square.
if numel(A) == 1
    X = B ./ A;
elseif isinteger(A) || isinteger(B)
    error('Integers can only be divided by a scalar: convert with double or single.');
else
    [A, B] = m2c.system('mldivide', A, B);
    X = solved(A, B);
end
end

function X = solved(A, B)
[m, n] = size(A);
if m > n
    [Q, R] = m2c.qr(A, true);
    pivots = abs(m2c.diagonal(R));
    if any(pivots <= sqrt(eps(class(A))) * m2c.largest(pivots, 1))
        X = basic(R, Q' * B, m);
    else
        X = m2c.trisolve(R, Q' * B, true, false);
    end
elseif m < n
    X = basic(A, B, n);
elseif m2c.known(n <= 4)
    % Looking for a triangle would cost as much as it saves.
    X = m2c.lusolve(A, B);
elseif istriu(A)
    m2c.warnsingular(A);
    X = m2c.trisolve(A, B, true, false);
elseif istril(A)
    m2c.warnsingular(A);
    X = m2c.trisolve(A, B, false, false);
else
    X = m2c.lusolve(A, B);
end
end

function X = basic(A, B, longest)
% The solution with no more nonzero rows than A has rank, for A with no more rows than columns.
[m, n] = size(A);
p = m2c.pivots(A);
[Q, R] = m2c.qr(A(:, p(1:m)), true);
pivots = abs(m2c.diagonal(R));
dropped = pivots <= longest * eps(class(A)) * m2c.largest(pivots, 1);
if coder.target('MATLAB') && any(dropped)
    warning('MATLAB:rankDeficientMatrix', 'Rank deficient, rank = %d.', sum(~dropped));
end
X = m2c.fill(m2c.zero(A, B), [n, size(B, 2)]);
X(p(1:m), :) = m2c.trisolve(m2c.select(dropped, eye(m), R), m2c.select(dropped, 0, Q' * B), true, false);
end
