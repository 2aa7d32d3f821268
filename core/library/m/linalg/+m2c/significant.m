function keep = significant(s, A, tolerance)
% Which singular values S of A exceed TOLERANCE, by default the rounding error of the largest.
if nargin < 3
    tolerance = m2c.max(size(A, 1), size(A, 2)) * eps(m2c.largest(s, 1));
end
keep = s > tolerance;
end
