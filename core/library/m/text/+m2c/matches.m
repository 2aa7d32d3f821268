function starts = matches(text, pattern)
% A row that is true at each character of TEXT where PATTERN starts.
if isstring(text)
    text = char(text);
end
if isstring(pattern)
    pattern = char(pattern);
end
n = numel(text);
starts = (1:n) <= n - numel(pattern) + 1 & ~isempty(pattern);
for k = 1:numel(pattern)
    starts = starts & m2c.gather(text, min((1:n) + k - 1, n)) == pattern(k);
end
end
