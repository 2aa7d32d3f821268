function y = std2(x)
% The standard deviation of all elements.
y = std(double(x(:)));
end
