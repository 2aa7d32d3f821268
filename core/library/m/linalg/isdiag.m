function tf = isdiag(A)
% True for a diagonal matrix.
tf = isbanded(A, 0, 0);
end
