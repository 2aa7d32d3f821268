function y = regroup(x, name)
% typecast between classes of different widths, least significant part first.
from = m2c.bitwidth(x);
to = m2c.bitwidth(m2c.cast(0, name));
if mod(numel(x) * from, to) ~= 0
    error('%g bytes are not a whole number of %s elements.', numel(x) * from / 8, name);
end
words = uint64(typecast(m2c.row(x), sprintf('uint%d', from)));
if from > to
    words = bitand(bitshift(words, -(0:to:from - to)'), 2 ^ to - 1);
else
    words = sum(bitshift(reshape(words, to / from, numel(x) * from / to), (0:from:to - from)'), 1);
end
y = m2c.orient(typecast(m2c.cast(words(:), sprintf('uint%d', to)), name), isrow(x));
end
