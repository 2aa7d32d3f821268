function tf = isvector(x)
% Whether an array is a row or a column.
tf = m2c.known(iscolumn(x)) || isrow(x) || iscolumn(x);
end
