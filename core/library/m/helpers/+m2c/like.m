function y = like(value, x)
% VALUE in the class of X.
y = m2c.cast(value, class(x));
end
