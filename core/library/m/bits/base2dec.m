function x = base2dec(text, base)
% The numbers that rows of digits stand for in a base from 2 to 36; blanks are skipped.
if ~ischar(text)
    text = char(text);
end
codes = double(upper(text));
digits = m2c.select(codes >= 'A', codes - 'A' + 10, m2c.select(codes <= '9', codes - '0', -1));
blank = codes == ' ' | codes == 0;
assert(all(blank | (digits >= 0 & digits < base), 'all'), 'The text has a character that is no digit of its base.');
x = zeros(size(text, 1), 1);
for place = 1:size(text, 2)
    x = m2c.select(blank(:, place), x, x * double(base) + digits(:, place));
end
end
