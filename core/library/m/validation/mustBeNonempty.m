function mustBeNonempty(x)
% Raise an error unless a value is nonempty.
assert(~isempty(x), 'Value must be nonempty.');
end
