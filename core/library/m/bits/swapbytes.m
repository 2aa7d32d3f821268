function y = swapbytes(x)
% Reverse the order of the bytes of each element.
word = x;
if isfloat(x)
    word = reshape(typecast(x(:), sprintf('uint%d', m2c.bitwidth(x))), size(x));
end
bits = m2c.bitwidth(x);
if bits == 8
    y = x;
    return
end
y = zeros(size(x), 'like', word);
for shift = 0:8:bits - 8
    y = bitor(bitshift(y, 8), bitand(bitshift(word, -shift), 255));
end
if isfloat(x)
    y = reshape(typecast(y(:), class(x)), size(x));
end
end
