function y = detrend(x, degree)
% Remove the best-fitting polynomial from each column, a line by default.
if nargin < 2
    degree = 1;
end
if m2c.istext(degree)
    given = m2c.flags('detrend', {'constant', 'linear'}, degree);
    degree = double(given.linear);
end
dim = m2c.firstdim(x);
[lines, sz] = m2c.columns(x, dim);
basis = m2c.like(linspace(-1, 1, size(lines, 1))' .^ (0:degree), x);
y = m2c.uncolumns(lines - basis * (basis \ lines), sz, dim);
end
