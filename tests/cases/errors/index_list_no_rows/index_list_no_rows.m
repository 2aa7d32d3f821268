function y = index_list_no_rows(A, columns)
% No element is read from a matrix without rows, but the columns must exist.
y = A(:, columns);
end
