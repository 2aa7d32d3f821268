function x = randi(limits, varargin)
% Uniform random integers from 1 to a limit, or between two limits.
[u, prototype] = m2c.uniform('randi', varargin{:});
high = double(limits(end));
low = m2c.select(numel(limits) == 1, 1, double(limits(1)));
if high < low
    error('randi has an empty range: %g to %g.', low, high);
end
x = m2c.like(low + floor(u * (high - low + 1)), prototype);
end
