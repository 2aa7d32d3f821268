function tf = iscolumn(x)
% Whether an array is N-by-1.
tf = size(x, 2) == 1 && ismatrix(x);
end
