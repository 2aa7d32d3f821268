function tf = isColumnMajor()
% Whether arrays are stored by columns, which they are.
tf = true;
end
