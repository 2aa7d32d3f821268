function [force, energy] = coulomb(p, q)
%COULOMB Forces between charges in a plane, from matrices of all pairs.
n = size(p, 1);
dx = p(:, 1) - p(:, 1)';
dy = p(:, 2) - p(:, 2)';
r = sqrt(dx.^2 + dy.^2);
r(1:n+1:end) = Inf;
field = q' ./ r.^3;
force = q .* [sum(field .* dx, 2), sum(field .* dy, 2)];
energy = sum(sum(q .* q' ./ r)) / 2;
end
