function y = pad(x, width, side)
% Text padded with spaces to a width, on the 'right', 'left' or 'both' sides.
if nargin < 2
    width = max(strlength(x), [], 'all');
end
if nargin < 3
    side = 'right';
end
given = m2c.flags('pad', {'left', 'right', 'both'}, side);
y = m2c.eachtext(@(text) padded(text, max(width - numel(text), 0), given.left + given.both / 2), x);
end

function text = padded(text, count, share)
text = [blanks(floor(count * share)), text, blanks(count - floor(count * share))];
end
