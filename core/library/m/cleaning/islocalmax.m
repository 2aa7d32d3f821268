function tf = islocalmax(x, varargin)
% Which elements are larger than their neighbours; of a flat top, the middle one.
[dims, rest] = m2c.leading(varargin{:});
m2c.options('islocalmax', struct(), rest{:});
dim = m2c.dimension(x, dims, 1);
n = size(x, dim);
position = m2c.lay(1:n, x, dim);
before = m2c.window(x, dim, 0:n - 1, 'replicate');
after = m2c.window(x, dim, 2:n + 1, 'replicate');
first = cummax(m2c.select(x ~= before, position, 1), dim);
last = cummin(m2c.select(x ~= after, position, n), dim, 'reverse');
tf = x > m2c.pick(before, dim, first) & x > m2c.pick(after, dim, last) & position == floor((first + last) / 2);
end
