function x = bit2int(bits, n, msbFirst)
% An integer from each N bits down a column, the most significant first unless told otherwise.
if nargin < 3
    msbFirst = true;
end
place = m2c.select(msbFirst, (n - 1:-1:0)', (0:n - 1)');
x = sum(reshape(m2c.tofloat(bits), n, numel(bits) / n) .* 2 .^ place, 1);
x = reshape(x, m2c.resized(size(bits), 1, size(bits, 1) / n));
end
