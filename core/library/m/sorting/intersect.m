function [y, ia, ib] = intersect(a, b, varargin)
% The elements or rows that are in both sets.
[a, b, asRow] = m2c.setitems('intersect', a, b, varargin{:});
[first, at] = m2c.setmatches(a, b, varargin{:});
ia = nonzeros(first .* (at > 0));
ib = nonzeros(at);
y = m2c.setresult(a(ia, :), asRow, varargin{:});
end
