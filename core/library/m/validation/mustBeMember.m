function mustBeMember(x, set)
% Raise an error unless a value is a member of the allowed set.
assert(all(ismember(x, set), 'all'), 'Value must be a member of the allowed set.');
end
