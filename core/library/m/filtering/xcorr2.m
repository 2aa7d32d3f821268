function c = xcorr2(a, b)
% The cross-correlation of two matrices, or of one with itself.
if nargin < 2
    b = a;
end
c = conv2(a, rot90(conj(b), 2));
end
