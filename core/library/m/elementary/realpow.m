function y = realpow(x, p)
% An element-wise power that has to be real.
y = m2c.needreal(x .^ p, 'realpow gave a complex result.');
end
