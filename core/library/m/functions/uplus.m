function x = uplus(x)
% Unary plus, +X.
x = m2c.summable(x);
end
