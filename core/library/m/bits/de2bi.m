function bits = de2bi(x, varargin)
% The bits of each integer along a row, the least significant first unless 'left-msb' is given.
[data, order] = m2c.leading(varargin{:});
if numel(data) > 1
    m2c.badoption('de2bi', data{2});
end
n = m2c.argument(data, 1, max(m2c.exponent(max([0; double(x(:))])), 1));
bits = m2c.like(int2bit(m2c.row(x), n, m2c.msbfirst('de2bi', order{:}))', x);
end
