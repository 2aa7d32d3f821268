function y = movsum(x, k, varargin)
% Sums over a sliding window.
w = m2c.sliding('movsum', m2c.tofloat(x), k, varargin{:});
y = m2c.uncolumns(m2c.slidefold(w, @plus, 0), w.size, w.dim);
end
