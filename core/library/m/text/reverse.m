function y = reverse(x)
% Text in reverse order.
y = m2c.eachtext(@fliplr, x);
end
