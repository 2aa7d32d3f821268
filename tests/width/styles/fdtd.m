function Ez = fdtd(Ez, permittivity, steps)
%FDTD Yee's scheme for a transverse magnetic wave, with a source in the middle.
[m, n] = size(Ez);
Hx = zeros(m, n - 1, 'like', Ez);
Hy = zeros(m - 1, n, 'like', Ez);
for t = 1:steps
    Hx = Hx - 0.5 * diff(Ez, 1, 2);
    Hy = Hy + 0.5 * diff(Ez, 1, 1);
    Ez(2:m-1, 2:n-1) = Ez(2:m-1, 2:n-1) + 0.5 ./ permittivity(2:m-1, 2:n-1) ...
        .* (diff(Hy(:, 2:n-1), 1, 1) - diff(Hx(2:m-1, :), 1, 2));
    Ez(m / 2, n / 2) = sin(0.1 * t);
end
end
