function D = pdist2(X, Y, metric)
% The distance between each row of one matrix and each row of another.
if nargin < 3
    metric = 'euclidean';
end
a = permute(X, [1, 3, 2]);
b = permute(Y, [3, 1, 2]);
switch m2c.word(metric)
    case 'euclidean'
        D = sqrt(sum((a - b) .^ 2, 3));
    case 'squaredeuclidean'
        D = sum((a - b) .^ 2, 3);
    case 'cityblock'
        D = sum(abs(a - b), 3);
    case 'chebychev'
        D = max(abs(a - b), [], 3);
    case 'hamming'
        D = mean(a ~= b, 3);
    case 'cosine'
        D = 1 - sum(a .* b, 3) ./ sqrt(sum(a .^ 2, 3) .* sum(b .^ 2, 3));
    otherwise
        m2c.badoption('pdist2', metric);
end
end
