function R = corr(x, y)
% The linear correlation between each column of one matrix and each column of another.
if nargin < 2
    y = x;
end
R = zscore(x, 1, 1)' * zscore(y, 1, 1) / size(x, 1);
R = m2c.select(std(x, 1, 1)' .* std(y, 1, 1) == 0, NaN, clip(R, -1, 1));
end
