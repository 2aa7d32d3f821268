function [x, v, rho] = sph_dam_break(x, par, nsteps) %#codegen
% Weakly compressible smoothed-particle hydrodynamics in a box.
N = size(x, 1);
v = zeros(N, 2);
rho = zeros(N, 1);
W = @(q) 7/(4*pi*par.h^2) * max(1 - q/2, 0).^4 .* (2*q + 1);
for step = 1:nsteps
    for i = 1:N
        r = sqrt(sum((x - x(i, :)).^2, 2));
        rho(i) = par.m * sum(W(r / par.h));
    end
    p = par.c^2 * max(rho - par.rho0, 0);
    a = repmat([0 -9.81], N, 1);
    for i = 1:N
        for j = [1:i-1, i+1:N]
            d = x(i, :) - x(j, :);
            q = norm(d) / par.h;
            if q >= 2, continue, end
            gradW = -35/(4*pi*par.h^4) * (1 - q/2)^3 * d;
            visc = -0.05*par.c*par.h * min((v(i, :) - v(j, :))*d', 0) / (d*d' + 0.01*par.h^2) / par.rho0;
            a(i, :) = a(i, :) - par.m * (p(i)/rho(i)^2 + p(j)/rho(j)^2 + visc) * gradW;
        end
    end
    v = v + par.dt*a;
    x = x + par.dt*v;
    out = x < 0 | x > par.box;
    v(out) = -0.5*v(out);
    x = min(max(x, 0), par.box);
end
end
