function y = movmean(x, k, varargin)
% Means over a sliding window.
w = m2c.sliding('movmean', m2c.tofloat(x), k, varargin{:});
[total, count] = m2c.slidefold(w, @plus, 0);
y = m2c.uncolumns(total ./ count, w.size, w.dim);
end
