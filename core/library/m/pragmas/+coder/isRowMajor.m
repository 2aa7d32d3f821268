function tf = isRowMajor()
% Whether arrays are stored by rows, which they are not.
tf = false;
end
