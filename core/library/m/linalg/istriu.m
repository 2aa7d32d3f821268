function tf = istriu(A)
% True for an upper triangular matrix.
tf = isbanded(A, 0, Inf);
end
