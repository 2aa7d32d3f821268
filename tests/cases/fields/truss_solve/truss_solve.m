function [u, stress, worst] = truss_solve(nodes, bars, EA, fixed, loads) %#codegen
% Static analysis of a plane truss by the direct stiffness method.
ndof = 2*size(nodes, 1);
K = zeros(ndof);
for e = 1:size(bars, 1)
    [dof, b, L] = element(nodes, bars(e, :));
    K(dof, dof) = K(dof, dof) + EA(e)/L * (b'*b);
end
free = setdiff(1:ndof, fixed);
F = reshape(loads', [], 1);
u = zeros(ndof, 1);
u(free) = K(free, free) \ F(free);

stress = zeros(size(bars, 1), 1);
for e = 1:size(bars, 1)
    [dof, b, L] = element(nodes, bars(e, :));
    stress(e) = EA(e)/L * b * u(dof);
end
[~, order] = sort(abs(stress), 'descend');
worst = order(1:min(3, end));
u = reshape(u, 2, [])';
end

function [dof, b, L] = element(nodes, ends)
d = diff(nodes(ends, :));
L = norm(d);
b = [-d, d] / L;
dof = [2*ends(1) - [1 0], 2*ends(2) - [1 0]];
end
