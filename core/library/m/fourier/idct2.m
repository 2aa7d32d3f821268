function y = idct2(x)
% The inverse of dct2.
y = idct(idct(x, [], 1), [], 2);
end
