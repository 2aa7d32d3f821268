function y = unwrap(p, varargin)
% Remove jumps of a whole turn from a sequence of phases.
dim = m2c.dimension(p, varargin, 2);
tolerance = max(m2c.argument(varargin, 1, pi), pi);
n = size(p, dim);
% A value that is not finite is stepped over.
latest = max(cummax(m2c.lay(1:n, p, dim) .* isfinite(p), dim), 1);
step = p - m2c.take(m2c.pick(p, dim, latest), dim, max(0:n - 1, 1));
turns = sign(step) .* ceil(abs(step) / (2 * pi) - 0.5);
y = p - 2 * pi * cumsum(m2c.select(abs(step) >= tolerance & isfinite(step), turns, 0), dim);
end
