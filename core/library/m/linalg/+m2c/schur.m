function [Q, T] = schur(A)
% The complex Schur form A = Q * T * Q', by shifted QR steps on the Hessenberg form.
scale = m2c.magnitude(A);
[Q, T] = hess(A / scale);
Q = complex(Q);
T = complex(T);
negligible = eps(class(A)) * m2c.rootsumsq(T(:), 1);
last = size(A, 1);
steps = 0;
while last > 1
    first = last;
    while first > 1 && abs(T(first, first - 1)) > negligible
        first = first - 1;
    end
    if first == last
        last = last - 1;
        steps = 0;
        continue
    end
    steps = steps + 1;
    if steps > 300
        error('The eigenvalues did not converge.');
    end
    x = T(first, first) - shift(T(last - 1:last, last - 1:last), steps);
    y = T(first + 1, first);
    for k = first:last - 1
        if k > first
            x = T(k, k - 1);
            y = T(k + 1, k - 1);
        end
        if y ~= 0
            c = abs(x) / hypot(x, y);
            s = -m2c.phase(x) * conj(y) / hypot(x, y);
            T = m2c.rotateboth(T, k, k + 1, c, s);
            Q = m2c.rotate(Q, k, k + 1, c, s);
        end
    end
end
% The product is 0, or NaN for a matrix that is not finite.
T = triu(T) * scale + 0 * negligible;
end

function mu = shift(B, steps)
% The eigenvalue of the 2-by-2 B that is nearer its last element. Every tenth step is nudged, to break cycles.
half = (B(1, 1) - B(2, 2)) / 2;
root = sqrt(complex(half * half + B(1, 2) * B(2, 1)));
nearer = m2c.select(abs(half - root) < abs(half + root), half - root, half + root);
mu = B(2, 2) + nearer + (mod(steps, 10) == 0) * abs(B(2, 1)) * complex(0.75, 0.4);
end
