function y = dct2(x)
% The two-dimensional discrete cosine transform.
y = dct(dct(x, [], 1), [], 2);
end
