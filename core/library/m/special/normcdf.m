function p = normcdf(x, varargin)
% The normal distribution function, or its complement with 'upper'.
[given, data] = m2c.flags('normcdf', {'upper'}, varargin{:});
z = (x - m2c.argument(data, 1, 0)) ./ m2c.argument(data, 2, 1);
if ~given.upper
    z = -z;
end
p = 0.5 * erfc(z / sqrt(2));
end
