function [y, ia, ib] = union(a, b, varargin)
% The elements or rows that are in either set.
[a, b, asRow] = m2c.setitems('union', a, b, varargin{:});
[y, first] = unique([a; b], varargin{:});
y = m2c.setresult(y, asRow, varargin{:});
ia = nonzeros(first .* (first <= size(a, 1)));
ib = nonzeros(max(first - size(a, 1), 0));
end
