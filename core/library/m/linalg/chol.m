function [R, flag] = chol(A, varargin)
% The Cholesky factor, 'upper' or 'lower'. With FLAG, a matrix that is not positive definite is no error.
given = m2c.flags('chol', {'upper', 'lower'}, varargin{:});
A = m2c.square('chol', A);
if given.lower
    A = A';
end
[R, flag] = m2c.chol(A);
if flag ~= 0
    if nargout < 2
        error('Matrix must be positive definite.');
    end
    [R, ~] = m2c.chol(A(1:flag - 1, 1:flag - 1));
end
if given.lower
    R = R';
end
end
