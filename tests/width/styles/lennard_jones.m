function [force, energy] = lennard_jones(x, box, cutoff)
%LENNARD_JONES Forces between all pairs in a periodic box. x is 3-by-n.
n = size(x, 2);
force = zeros(3, n);
energy = 0;
for i = 1:n
    d = x(:, i) - x;
    d = d - box * round(d / box);
    r2 = sum(d.^2, 1);
    near = r2 < cutoff^2 & r2 > 0;
    s6 = 1 ./ r2(near).^3;
    force(:, i) = sum(d(:, near) .* (24 * s6 .* (2 * s6 - 1) ./ r2(near)), 2);
    energy = energy + 2 * sum(s6 .* (s6 - 1));
end
end
