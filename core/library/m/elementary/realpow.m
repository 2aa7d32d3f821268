function y = realpow(x, p)
% An element-wise power that has to be real.
y = m2c.realresult('realpow', x .^ p);
end
