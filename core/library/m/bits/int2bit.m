function bits = int2bit(x, n, msbFirst)
% The N bits of each integer down a column, the most significant first unless told otherwise.
if nargin < 3
    msbFirst = true;
end
place = m2c.select(msbFirst, (n - 1:-1:0)', (0:n - 1)');
bits = reshape(mod(floor(double(m2c.row(x)) ./ 2 .^ place), 2), m2c.resized(size(x), 1, n * size(x, 1)));
if isfloat(x)
    bits = m2c.like(bits, x);
else
    bits = int8(bits);
end
end
