function [y, n] = shiftdim(x, n)
% Rotate the dimensions to the left, add leading ones when N is negative, or by default remove leading ones.
sz = size(x);
if nargin < 2
    n = m2c.firstdim(x) - 1;
    y = reshape(x, m2c.padsize(sz(n + 1:end), 2));
elseif n < 0
    y = reshape(x, [ones(1, -n), sz]);
else
    n = mod(n, numel(sz));
    y = permute(x, [n + 1:numel(sz), 1:n]);
end
end
