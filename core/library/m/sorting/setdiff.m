function [y, ia] = setdiff(a, b, varargin)
% The elements or rows of one set that are not in another.
[items, others] = m2c.setitems('setdiff', a, b, varargin{:});
[first, at] = m2c.setmatches(items, others, varargin{:});
ia = nonzeros(first .* (at == 0));
y = m2c.setresult(items(ia, :), isrow(a) || ischar(a) && iscell(b), varargin{:});
end
