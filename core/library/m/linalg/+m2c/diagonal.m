function d = diagonal(A)
% The main diagonal as a column, even of a vector.
d = m2c.gather(A, (0:m2c.min(size(A, 1), size(A, 2)) - 1)' * (size(A, 1) + 1) + 1);
end
