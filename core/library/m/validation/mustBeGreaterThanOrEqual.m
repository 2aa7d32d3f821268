function mustBeGreaterThanOrEqual(x, limit)
% Raise an error unless a value is at least a limit.
assert(all(x(:) >= limit), 'Value must be at least %g.', limit);
end
