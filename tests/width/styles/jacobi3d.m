function [u, sweeps] = jacobi3d(f, tolerance, most)
%JACOBI3D Relax Poisson's equation in a cube until it stops changing.
u = zeros(size(f));
for sweeps = 1:most
    next = u;
    next(2:end-1, 2:end-1, 2:end-1) = (u(1:end-2, 2:end-1, 2:end-1) + u(3:end, 2:end-1, 2:end-1) ...
        + u(2:end-1, 1:end-2, 2:end-1) + u(2:end-1, 3:end, 2:end-1) ...
        + u(2:end-1, 2:end-1, 1:end-2) + u(2:end-1, 2:end-1, 3:end) + f(2:end-1, 2:end-1, 2:end-1)) / 6;
    change = max(abs(next(:) - u(:)));
    u = next;
    if change < tolerance
        break
    end
end
end
