function mustBeGreaterThan(x, limit)
% Raise an error unless a value is greater than a limit.
assert(all(x(:) > limit), 'Value must be greater than %g.', limit);
end
