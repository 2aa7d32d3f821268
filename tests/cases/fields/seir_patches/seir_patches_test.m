p = struct('population', 1e4*[5 3 8 2 6], 'seed', [10 0 0 0 1], 'beta', 0.6, 'sigma', 1/3, 'gamma', 1/5);
p.policyDays = [0 20 30 50];
p.policy = [1 1 0.5 0.8];
contact = 0.8*eye(5) + 0.04*ones(5);
out = seir_patches(p, contact, 90);
fprintf('%.10g\n', out.peak, out.peakDay, out.attackRate, out.firstWave);
