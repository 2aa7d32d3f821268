function mustBeLessThan(x, limit)
% Raise an error unless a value is less than a limit.
assert(all(x(:) < limit), 'Value must be less than %g.', limit);
end
