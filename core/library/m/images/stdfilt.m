function y = stdfilt(x, mask)
% The standard deviation over a 3-by-3 or given neighbourhood.
if nargin < 2
    mask = ones(3);
end
n = nnz(mask);
total = @(values) imfilter(values, double(mask), 'symmetric');
y = sqrt(max(total(double(x) .^ 2) - total(double(x)) .^ 2 / n, 0) / max(n - 1, 1));
end
