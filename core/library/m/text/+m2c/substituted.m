function y = substituted(text, starts, width, new)
% TEXT with NEW in place of the WIDTH characters at each of its STARTS.
if ~any(starts)
    y = text;
    return
end
% Each character has a column: NEW where a match starts, then itself unless a match covers it.
covered = cummax(starts .* ((1:numel(text)) + width), 2) > 1:numel(text);
choices = [repmat(new(:), 1, numel(text)); m2c.row(text)];
y = m2c.row(choices([repmat(starts, numel(new), 1); ~covered]));
end
