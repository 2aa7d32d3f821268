function [V, losses, iter] = power_flow(lines, S, pv, Vset) %#codegen
% Newton-Raphson load flow. Bus 1 is the slack; rows of lines are from, to, R, X.
nb = length(S);
Y = zeros(nb);
for l = 1:size(lines, 1)
    ij = lines(l, 1:2);
    Y(ij, ij) = Y(ij, ij) + [1 -1; -1 1] / (lines(l, 3) + 1j*lines(l, 4));
end
pq = find(~ismember(1:nb, [1, pv]));
ns = [pv, pq];
Vm = ones(nb, 1); Vm([1, pv]) = Vset;
Va = zeros(nb, 1);
iter = 0;
while iter < 20
    V = Vm .* exp(1j*Va);
    I = Y*V;
    mis = V .* conj(I) - S;
    F = [real(mis(ns)); imag(mis(pq))];
    if norm(F, inf) < 1e-9, break; end
    dVm = diag(V)*conj(Y*diag(V./Vm)) + diag(conj(I).*V./Vm);
    dVa = 1j*diag(V)*conj(diag(I) - Y*diag(V));
    dx = -[real(dVa(ns, ns)), real(dVm(ns, pq)); imag(dVa(pq, ns)), imag(dVm(pq, pq))] \ F;
    Va(ns) = Va(ns) + dx(1:numel(ns));
    Vm(pq) = Vm(pq) + dx(numel(ns)+1:end);
    iter = iter + 1;
end
losses = real(sum(V .* conj(Y*V)));
end
