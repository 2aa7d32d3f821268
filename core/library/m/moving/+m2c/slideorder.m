function y = slideorder(name, statistic, x, k, varargin)
% A STATISTIC that needs each window whole, along dimension 3, and that leaves NaN out.
w = m2c.sliding(name, m2c.tofloat(x), k, varargin{:});
[windows, counted] = m2c.slid(w, -w.before:w.after);
y = m2c.select(any(counted & isnan(windows), 3), NaN, statistic(m2c.select(counted, windows, NaN)));
y = m2c.uncolumns(y, w.size, w.dim);
end
