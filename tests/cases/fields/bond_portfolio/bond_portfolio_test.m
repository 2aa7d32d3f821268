curve = struct('tenor', [0 1 2 5 10], 'rate', [0.02 0.024 0.027 0.031 0.033]);
bonds = struct('maturity', [1.25 3 7.4 10], 'coupon', [0.01 0.04 0.035 0.05], 'units', [5 -2 3 1]);
r = bond_portfolio(curve, bonds, 0.002*sin((1:25)' * (1:5) * 0.7));
fprintf('%.10g\n', r.price, r.yield, r.duration, r.var, r.shortfall);
