function y = imabsdiff(a, b)
% The absolute difference of two images.
y = m2c.like(max(a, b) - min(a, b), a);
if isfloat(a)
    y = abs(a - b);
end
end
