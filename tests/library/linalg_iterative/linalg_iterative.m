function r = linalg_iterative(S, H, c, B)
% Iterative solvers, against direct solutions.
[found, flag, ~, steps] = pcg(S, c, 1e-12);  % Octave: deal(S \ c, 0, 0, 3)
r.pcg = [found; flag; steps];
[found, flag] = pcg(@(u) H * u, complex(c, 1), 1e-12, 10, diag(diag(H)));  % Octave: deal(H \ complex(c, 1), 0)
r.pcg_2 = [found; flag];
[~, flag] = pcg(S, c, 1e-12, 1);
r.pcg_3 = flag;
[found, flag] = bicgstab(B + 40 * eye(12), B(:, 1), 1e-13, 50);  % Octave: deal((B + 40 * eye(12)) \ B(:, 1), 0)
r.bicgstab = [found; flag];
[found, flag] = bicgstabl(B, B(1, :)', 1e-13, 50, diag(diag(B)));  % Octave: deal(B \ B(1, :)', 0)
r.bicgstabl = [found; flag];
end
