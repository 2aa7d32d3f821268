function out = seir_patches(p, contact, days) %#codegen
% Metapopulation SEIR model integrated with classical Runge-Kutta.
n = numel(p.population);
y = [p.population(:) - p.seed(:), zeros(n, 1), p.seed(:), zeros(n, 1)];
f = @(t, y) rates(t, y, p, contact);
h = 0.25;
out.infected = zeros(days, n);
for d = 1:days
    for t = d - 1 + (0:h:1-h)
        k1 = f(t, y);
        k2 = f(t + h/2, y + h/2*k1);
        k3 = f(t + h/2, y + h/2*k2);
        k4 = f(t + h, y + h*k3);
        y = y + h/6*(k1 + 2*k2 + 2*k3 + k4);
    end
    out.infected(d, :) = y(:, 3)';
end
[out.peak, out.peakDay] = max(out.infected);
out.attackRate = y(:, end) ./ sum(y, 2);
out.firstWave = find(sum(out.infected, 2) > 0.01*sum(p.population), 1, 'first');
end

function dy = rates(t, y, p, contact)
beta = p.beta * interp1(p.policyDays, p.policy, t, 'linear', p.policy(end));
force = beta * contact * (y(:, 3) ./ sum(y, 2));
S = y(:, 1); E = y(:, 2); I = y(:, 3);
dy = [-force.*S, force.*S - p.sigma*E, p.sigma*E - p.gamma*I, p.gamma*I];
end
