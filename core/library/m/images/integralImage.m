function y = integralImage(x)
% The sums over every rectangle that starts at the top left, after a row and a column of zeros.
y = padarray(cumsum(cumsum(double(x), 1), 2), [1, 1], 'pre');
end
