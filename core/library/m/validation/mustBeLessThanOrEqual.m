function mustBeLessThanOrEqual(x, limit)
% Raise an error unless a value is at most a limit.
assert(all(x(:) <= limit), 'Value must be at most %g.', limit);
end
