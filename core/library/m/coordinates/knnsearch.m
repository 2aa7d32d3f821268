function [index, distance] = knnsearch(X, Y, varargin)
% The nearest rows of one matrix to each row of another.
options = m2c.options('knnsearch', struct('K', 1, 'Distance', 'euclidean'), varargin{:});
if m2c.known(options.K == 1)
    [distance, index] = min(pdist2(Y, X, options.Distance), [], 2);
else
    [distance, index] = mink(pdist2(Y, X, options.Distance), options.K, 2);
end
end
