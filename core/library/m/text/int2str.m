function text = int2str(x)
% Numbers rounded to integers, as text.
text = num2str(round(m2c.summable(x)));
end
