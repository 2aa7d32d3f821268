function y = offset(x)
y = x + 1;
end
