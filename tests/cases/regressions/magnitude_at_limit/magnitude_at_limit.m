function wrong = magnitude_at_limit(z, limits)
% A comparison of abs(z) with a constant needs no root, and must still decide as one with a variable does.
wrong = [nnz((abs(z) <= 2) ~= (abs(z) <= limits(1))), nnz((abs(z) < 2) ~= (abs(z) < limits(1))), ...
    nnz((abs(z) <= 1.7) ~= (abs(z) <= limits(2))), nnz((abs(z) < 1.7) ~= (abs(z) < limits(2)))];
end
