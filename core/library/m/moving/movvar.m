function y = movvar(x, k, varargin)
% Variances over a sliding window; a third argument of 1 divides by N.
[data, rest] = m2c.leading(varargin{:});
w = m2c.sliding('movvar', m2c.tofloat(x), k, data{2:end}, rest{:});
[total, count] = m2c.slidefold(w, @plus, 0);
centre = total ./ count;
squares = m2c.slidefold(w, @plus, 0, @(value, own) m2c.squared(value - own), centre);
y = m2c.uncolumns(real(squares) ./ (count - (m2c.argument(data, 1, 0) == 0 & count > 1)), w.size, w.dim);
end
