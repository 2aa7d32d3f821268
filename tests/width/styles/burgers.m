function u = burgers(u, viscosity, dt, steps)
%BURGERS Pseudo-spectral steps of a two-dimensional scalar conservation law.
n = size(u, 1);
k = [0:n/2-1, -n/2:-1];
damping = exp(-viscosity * dt * (k'.^2 + k.^2));
U = fft2(u);
for t = 1:steps
    u = real(ifft2(U));
    U = damping .* (U - dt * 0.5i * (k' + k) .* fft2(u.^2));
end
u = real(ifft2(U));
end
