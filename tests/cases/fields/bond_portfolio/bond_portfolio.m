function r = bond_portfolio(curve, bonds, shocks, level) %#codegen
% Price bonds off a spline zero curve, find their yields, and take a historical VaR.
if nargin < 4 || isempty(level), level = 0.9; end
assert(size(shocks, 2) == numel(curve.tenor), 'One shock for each tenor is needed.');
n = numel(bonds.maturity);
[r.price, r.yield, r.duration] = deal(zeros(n, 1));
pnl = zeros(size(shocks, 1), 1);
for b = 1:n
    t = fliplr(bonds.maturity(b):-0.5:1e-9);
    cash = repmat(100*bonds.coupon(b)/2, size(t));
    cash(end) = cash(end) + 100;
    r.price(b) = cash * exp(-spline(curve.tenor, curve.rate, t) .* t)';
    y = 0.03; step = inf;
    while abs(step) > 1e-12
        disc = cash .* exp(-y*t);
        step = (sum(disc) - r.price(b)) / -(t * disc');
        y = y - step;
    end
    r.yield(b) = y;
    r.duration(b) = sum(t .* cash .* exp(-y*t)) / r.price(b);
    for s = 1:size(shocks, 1)
        z = interp1(curve.tenor, curve.rate + shocks(s, :), t, 'pchip');
        pnl(s) = pnl(s) + bonds.units(b) * (sum(cash .* exp(-z.*t)) - r.price(b));
    end
end
losses = sort(-pnl);
r.var = losses(ceil(level * numel(losses)));
r.shortfall = mean(losses(losses >= r.var));
end
