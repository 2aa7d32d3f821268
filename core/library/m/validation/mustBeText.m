function mustBeText(x)
% Raise an error unless a value is text.
assert(m2c.istext(x) || iscellstr(x), 'Value must be text.');
end
