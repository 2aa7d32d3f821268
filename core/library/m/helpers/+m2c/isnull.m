function tf = isnull(x)
% True for a 0-by-0 array; a constant as soon as one known size rules that out.
rows = size(x, 1);
if m2c.isconstant(rows) && rows ~= 0
    tf = false;
else
    tf = size(x, 2) == 0 && rows == 0 && ndims(x) == 2;
end
end
