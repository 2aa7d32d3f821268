function tf = isrow(x)
% Whether an array is 1-by-N.
tf = size(x, 1) == 1 && ismatrix(x);
end
