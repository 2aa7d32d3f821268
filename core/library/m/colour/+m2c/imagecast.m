function y = imagecast(x, name)
% An image in another class, with black and white kept.
if isa(x, name)
    y = x;
    return
end
[fromLow, fromSpan] = m2c.imagerange(class(x));
[low, span] = m2c.imagerange(name);
y = m2c.cast((double(x) - fromLow) / fromSpan * span + low, name);
end
