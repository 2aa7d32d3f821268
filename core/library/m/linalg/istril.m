function tf = istril(A)
% True for a lower triangular matrix.
tf = isbanded(A, Inf, 0);
end
