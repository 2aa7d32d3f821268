function y = cumulative(op, neutral, x, varargin)
% The body of cumsum, cumprod, cummax and cummin. NEUTRAL is empty for the last two, which skip NaN by default.
[given, dims] = m2c.flags(['cum', op], [m2c.nanflags(), {'forward', 'reverse'}], varargin{:});
dim = m2c.dimension(x, dims, 1);
if ~isempty(neutral)
    x = m2c.present(m2c.summable(x), dim, given, neutral);
end
if given.reverse
    x = flip(x, dim);
end
y = m2c.scan(op, x, dim);
if isempty(neutral) && isfloat(x) && (given.includenan || given.includemissing)
    y = m2c.select(m2c.scan('max', double(isnan(x)), dim) > 0, NaN, y);
end
if given.reverse
    y = flip(y, dim);
end
end
