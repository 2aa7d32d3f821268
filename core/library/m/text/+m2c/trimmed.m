function text = trimmed(text, unwanted, left, right)
% Drop the columns of TEXT that are wholly UNWANTED from its LEFT end, its RIGHT end or both.
n = size(text, 2);
kept = (1:n) .* ~all(unwanted, 1);
first = m2c.select(left, min([n + 1, m2c.select(kept > 0, kept, n + 1)]), 1);
text = text(:, first:m2c.select(right, max([0, kept]), n));
if isempty(text)
    text = '';
end
end
