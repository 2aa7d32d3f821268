function y = slideextreme(name, f, worst, x, k, varargin)
% The body of movmax and movmin, which skip NaN by default.
w = m2c.sliding(name, x, k, varargin{:});
if w.given.includenan || w.given.includemissing
    y = m2c.slidefold(w, @(a, b) f(a, b, 'includenan'), worst);
else
    y = m2c.slidefold(w, f, m2c.select(isfloat(x), NaN, m2c.select(islogical(x), worst > 0, worst)));
end
y = m2c.uncolumns(y, w.size, w.dim);
end
