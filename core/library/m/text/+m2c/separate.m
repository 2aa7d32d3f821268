function starts = separate(text, pattern)
% m2c.matches without the matches that overlap an earlier one.
starts = m2c.matches(text, pattern);
free = 1;
for at = m2c.row(m2c.find(starts))
    starts(at) = at >= free;
    if starts(at)
        free = at + strlength(pattern);
    end
end
end
