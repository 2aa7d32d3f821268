function [Ez, probe] = fdtd_waveguide(epsr, steps, src) %#codegen
% Two-dimensional TM Yee scheme with a graded absorbing frame.
[nx, ny] = size(epsr);
Ez = zeros(nx, ny, 'single'); Hx = zeros(nx, ny-1, 'single'); Hy = zeros(nx-1, ny, 'single');
c = single(0.5);
ramp = @(n) max(0, 4 - min(0:n-1, n-1:-1:0)) / 4;
damp = exp(-0.3 * (ramp(nx)'.^2 + ramp(ny).^2));
probe = zeros(steps, 2, 'single');
for n = 1:steps
    Hx = Hx - c*diff(Ez, 1, 2);
    Hy = Hy + c*diff(Ez);
    curlH = diff(Hy(:, 2:end-1), 1, 1) - diff(Hx(2:end-1, :), 1, 2);
    Ez(2:end-1, 2:end-1) = Ez(2:end-1, 2:end-1) + c ./ epsr(2:end-1, 2:end-1) .* curlH;
    Ez(src.i, src.j) = Ez(src.i, src.j) + exp(-((n - 15)/6)^2) * sin(2*pi*src.f*n);
    Ez = Ez .* damp;
    probe(n, :) = [Ez(end-6, round(ny/2)), sum(Ez(:).^2)];
    if mod(n, 25) == 0
        fprintf('step %d, single energy %.4g\n', n, probe(n, 2));
    end
end
end
