function r = corr2(a, b)
% The correlation of two images.
r = corr(double(a(:)), double(b(:)));
end
