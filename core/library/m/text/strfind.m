function at = strfind(text, pattern)
% Where a pattern starts in a text, overlaps included.
if iscell(text)
    at = cellfun(@(one) strfind(one, pattern), text, 'UniformOutput', false);
else
    at = m2c.row(m2c.find(m2c.matches(text, pattern)));
    at = reshape(at, size(at) * ~isempty(at));
end
end
