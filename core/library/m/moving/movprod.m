function y = movprod(x, k, varargin)
% Products over a sliding window.
w = m2c.sliding('movprod', m2c.tofloat(x), k, varargin{:});
y = m2c.uncolumns(m2c.slidefold(w, @times, 1), w.size, w.dim);
end
