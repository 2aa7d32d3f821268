function [V, d] = eig(A)
% Complex eigenvalues and unit eigenvectors of any square matrix, from its Schur form.
n = size(A, 1);
scale = m2c.magnitude(A);
[weights, balanced] = m2c.balance(A / scale);
[Q, T] = m2c.schur(balanced);
d = m2c.diagonal(T);
smallest = m2c.max(eps(class(A)) * m2c.rootsumsq(T(:), 1), realmin(class(A)));
X = eye(n, 'like', T);
coder.unroll(false);
for k = 2:n
    for i = k - 1:-1:1
        gap = d(k) - d(i);
        X(i, k) = (T(i, :) * X(:, k)) / m2c.select(abs(gap) < smallest, smallest, gap);
        % Repeated eigenvalues make the vector grow without bound.
        X(:, k) = X(:, k) / m2c.max(abs(X(i, k)), 1);
    end
end
V = weights .* (Q * X);
V = V ./ m2c.rootsumsq(V, 1);
if isreal(A)
    [V, d] = paired(V, d);
end
d = d * scale;
end

function [V, d] = paired(V, d)
% A real matrix has real eigenvalues and conjugate pairs. Complex arithmetic finds them so only to within rounding.
turned = V ./ m2c.phases(V);
coder.unroll(false);
for k = 1:numel(d)
    [distance, partner] = m2c.extreme('min', abs(d - conj(d(k))) + m2c.select(imag(d) * imag(d(k)) < 0, 0, Inf), 1);
    if distance >= abs(imag(d(k)))
        d(k) = real(d(k));
        V(:, k) = real(turned(:, k)) / m2c.rootsumsq(real(turned(:, k)), 1);
    elseif partner < k
        d(k) = conj(d(partner));
    end
end
end
