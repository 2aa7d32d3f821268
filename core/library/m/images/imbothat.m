function y = imbothat(x, se)
% What closing adds to an image.
y = m2c.like(imclose(x, se) - x, x);
end
