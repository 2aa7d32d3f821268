function sol = heat_network(pipes, demand, plant)
%HEAT_NETWORK Steady hydraulics and supply temperatures of a meshed heat grid.
%   pipes is a struct array (from, to, L, D, U); node 1 is the plant; demand in W.
rho = 972; cp = 4195; mu = 3.5e-4;
from = [pipes.from]'; to = [pipes.to]';
L = [pipes.L]'; D = [pipes.D]'; UL = [pipes.U]' .* L;
nP = numel(pipes); nN = numel(demand);
assert(all(demand >= 0), 'Demands must be non-negative');
A = zeros(nN, nP);
A(sub2ind(size(A), from, (1:nP)')) = -1;
A(sub2ind(size(A), to, (1:nP)')) = 1;
Ar = A(2:end, :);
S = pi*D.^2/4;
T = plant.Tsupply*ones(nN, 1);
m = ones(nP, 1);

for outer = 1:100
    draw = demand(:) ./ (cp*max(T - plant.Treturn, 5));
    for inner = 1:50
        Re = abs(m) .* D ./ (mu*S);
        K = friction(Re, plant.roughness./D) .* L ./ (2*rho*D.*S.^2) / 1e5;
        J = [diag(2*K.*abs(m)), Ar'; Ar, zeros(nN - 1)];
        x = J \ [-K.*m.*abs(m); draw(2:end) - Ar*m];
        m = m + x(1:nP);
        if max(abs(x(1:nP))) < 1e-11, break; end
    end
    p = [0; x(nP+1:end)];

    % march downstream in order of falling pressure
    up = from; down = to;
    rev = m < 0;
    [up(rev), down(rev)] = deal(to(rev), from(rev));
    [~, seq] = sort(p, 'descend');
    Told = T;
    for node = seq(2:end)'
        in = find(down == node);
        Tout = plant.Tground + (T(up(in)) - plant.Tground) .* exp(-UL(in) ./ (cp*abs(m(in))));
        T(node) = sum(abs(m(in)) .* Tout) / sum(abs(m(in)));
    end
    if norm(T - Told) < 1e-10, break; end
end

[drop, critical] = max(-p);
supplied = sum(draw)*cp*(plant.Tsupply - plant.Treturn);
sol = struct('flow', m, 'T', T, 'dpBar', -p(2:end), 'critical', critical);
sol.tooFast = find(abs(m) ./ (rho*S) > plant.vMax);
sol.reversed = find(rev);
sol.lossPct = 100*(1 - sum(demand)/supplied);
sol.pumpKW = (2*drop + 0.6)*1e5 * sum(draw)/rho / plant.pumpEff / 1e3;
end

function f = friction(Re, relRough)
f = 64 ./ max(Re, 1);
turb = Re > 2300;
f(turb) = 0.25 ./ log10(relRough(turb)/3.7 + 5.74 ./ Re(turb).^0.9).^2;
end
