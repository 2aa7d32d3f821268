function [prob, entropy, expectZ] = quantum_circuit(n, gates, angles) %#codegen
% State-vector simulation. Each row of gates is [kind, target, control].
psi = zeros(2^n, 1);
psi(1) = 1;
basis = (0:2^n-1)';
for g = 1:size(gates, 1)
    q = gates(g, 2);
    switch gates(g, 1)
        case 1, U = [1 1; 1 -1] / sqrt(2);
        case 2, U = [0 1; 1 0];
        case 3, U = diag([1, exp(1i*angles(g))]);
        otherwise, U = expm(-0.5i*angles(g)*[0 1; 1 0]);
    end
    low = bitget(basis, q) == 0;
    if gates(g, 3) > 0
        low = low & bitget(basis, gates(g, 3));
    end
    i0 = find(low);
    i1 = i0 + 2^(q - 1);
    pair = U * [psi(i0), psi(i1)].';
    psi([i0; i1]) = reshape(pair.', [], 1);
end
prob = abs(psi).^2;
s = svd(reshape(psi, 2^floor(n/2), [])).^2;
s = s(s > 1e-12);
entropy = -sum(s .* log2(s));
expectZ = prob' * (1 - 2*(dec2bin(basis, n) - '0'));
end
