function y = medfilt1(x, n)
% The median over a sliding window of 3 or N samples, padded with zeros.
if nargin < 2
    n = 3;
end
y = movmedian(x, n, 'Endpoints', 0);
end
