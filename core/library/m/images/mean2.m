function y = mean2(x)
% The mean of all elements.
y = mean(double(x(:)));
end
