function n = normest(A, ~)
% The 2-norm of a matrix.
n = norm(A);
end
