function text = dec2base(x, base, width)
% The digits of integers in a base from 2 to 36, one row each.
if nargin < 3
    width = 1;
end
if ~(base >= 2 && base <= 36)
    error('The base must be from 2 to 36, not %g.', base);
end
assert(all(x(:) >= 0), 'dec2base needs numbers that are not negative.');
rest = uint64(floor(m2c.summable(x(:))));
base = uint64(base);
count = 1;
top = max([uint64(0); rest]);
while top >= base
    top = idivide(top, base);
    count = count + 1;
end
digits = zeros(numel(x), max(count, double(width)));
for place = size(digits, 2):-1:1
    digits(:, place) = double(mod(rest, base));
    rest = idivide(rest, base);
end
text = char(digits + m2c.select(digits < 10, double('0'), double('A') - 10));
end
