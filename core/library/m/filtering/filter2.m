function Y = filter2(h, X, shape)
% Correlate a matrix with a filter; 'same', 'full' or 'valid'.
if nargin < 3
    shape = 'same';
end
Y = conv2(X, rot90(h, 2), shape);
end
