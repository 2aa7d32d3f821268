function y = bsxfun(f, a, b)
% Apply an element-wise function to two arrays, expanding dimensions of length 1.
y = f(m2c.expand(a, b), m2c.expand(b, a));
end
