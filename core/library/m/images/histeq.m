function y = histeq(x, n)
% Spread the levels of an image evenly over 64 or N values.
if nargin < 2
    n = 64;
end
counts = imhist(x);
% Each level takes the value whose share of a flat histogram is nearest to its own, to within half its count.
slack = [0; counts(2:end - 1); 0]' / 2;
misfit = (1:n)' * (numel(x) / n) - cumsum(counts)' + slack;
[~, level] = min(m2c.select(misfit < -numel(x) * sqrt(eps), numel(x), misfit), [], 1);
y = m2c.imagecast(m2c.gather((level - 1) / (n - 1), double(im2uint8(x)) + 1), class(x));
end
