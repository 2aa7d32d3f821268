function y = imagemath(f, a, b)
% Arithmetic on images, in the class of the first that is not logical.
y = f(m2c.tofloat(a), m2c.tofloat(b));
if ~islogical(a)
    y = m2c.like(y, a);
elseif ~islogical(b)
    y = m2c.like(y, b);
end
end
