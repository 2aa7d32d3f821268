function area = integral(f, low, high, varargin)
% The integral of a vectorised function between limits that may be infinite.
m2c.needfloat('integral', low, high);
options = m2c.options('integral', struct('AbsTol', 1e-10, 'RelTol', 1e-6), varargin{:});
% Intervals of T are halved where a rule and its two halves disagree.
[left, width] = deal((0:9) / 10, 0.1);
coarse = rule(f, low, high, left, width);
area = 0 * sum(coarse);
while ~isempty(left)
    width = width / 2;
    halves = [rule(f, low, high, left, width); rule(f, low, high, left + width, width)];
    fine = sum(halves, 1);
    open = abs(fine - coarse) > 2 * width * max(options.AbsTol, options.RelTol * abs(area + sum(fine)));
    if any(open) && (width < 1e-12 || nnz(open) > 16384)
        warning('integral stopped before it met its tolerance: the integral may not exist.');
        open(:) = false;
    end
    area = area + sum(fine(~open));
    left = m2c.row([left(:, open); left(:, open) + width]);
    coarse = m2c.row(halves(:, open));
end
end

function areas = rule(f, low, high, left, width)
% Seven-point Gauss-Legendre rules. The map from T flattens both ends, which tames singularities there.
nodes = [-0.9491079123427585; -0.7415311855993945; -0.4058451513773972];
weights = [0.1294849661688697; 0.2797053914892766; 0.3818300505051189];
t = left + width * ([nodes; 0; -flipud(nodes)] + 1) / 2;
[u, v] = deal(t .^ 2 .* (3 - 2 * t), (1 - t) .^ 2 .* (1 + 2 * t));
if isfinite(low) && isfinite(high)
    [x, slope] = deal(low * v + high * u, high - low + 0 * t);
else
    [up, down] = deal(sign(high) * isinf(high), sign(low) * isinf(low));
    x = m2c.select(isfinite(low), low, m2c.select(isfinite(high), high, 0)) + up * u ./ v + down * v ./ u;
    slope = up ./ v .^ 2 - down ./ u .^ 2;
end
values = reshape(f(m2c.row(x)), size(x)) .* slope .* (6 * t .* (1 - t));
areas = width / 2 * sum([weights; 0.4179591836734694; flipud(weights)] .* values, 1);
end
