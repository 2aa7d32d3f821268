function [y, ia, ib] = setxor(a, b, varargin)
% The elements or rows that are in just one of two sets.
[a, b, asRow] = m2c.setitems('setxor', a, b, varargin{:});
[~, ia] = setdiff(a, b, varargin{:});
[~, ib] = setdiff(b, a, varargin{:});
y = m2c.setresult(unique([a(ia, :); b(ib, :)], varargin{:}), asRow, varargin{:});
end
