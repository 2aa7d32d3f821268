function Y = polyvalm(p, X)
% Evaluate a polynomial at a square matrix.
Y = zeros(size(X), m2c.floatclass(p, X));
for k = 1:numel(p)
    Y = Y * X + p(k) * eye(size(X));
end
end
