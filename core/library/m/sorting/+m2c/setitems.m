function [a, b, asRow] = setitems(name, a, b, varargin)
% Two sets with one item in each row, and whether a result made of them is a row.
given = m2c.flags(name, {'rows', 'sorted', 'stable'}, varargin{:});
if iscell(a) || iscell(b)
    a = as_cell(a);
    b = as_cell(b);
end
asRow = isrow(a) && isrow(b);
if ~given.rows
    a = a(:);
    b = b(:);
end
end

function c = as_cell(c)
if m2c.istext(c)
    c = cellstr(c);
elseif isempty(c)
    c = {};
end
end
