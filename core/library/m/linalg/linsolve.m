function [X, r] = linsolve(A, B, options)
% Solve A * X = B, trusting the options LT, UT and TRANSA. R is rcond(A), or its rank if it is not square.
if nargin < 3
    options = struct();
end
[A, B] = m2c.system('linsolve', oriented(A, options), B);
if nargout > 1 && size(A, 1) == size(A, 2)
    r = rcond(A);
elseif nargout > 1
    r = m2c.like(rank(A), A);
end
X = A \ B;
end

function A = oriented(A, options)
if isfield(options, 'UT') && options.UT
    A = triu(A);
elseif isfield(options, 'LT') && options.LT
    A = tril(A);
end
if isfield(options, 'TRANSA') && options.TRANSA
    A = A';
end
end
