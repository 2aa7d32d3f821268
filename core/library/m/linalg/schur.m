function [U, T] = schur(A, varargin)
% The complex Schur form T, alone or with the unitary U for which A = U * T * U'.
given = m2c.flags('schur', {'complex', 'real'}, varargin{:});
A = m2c.square('schur', A);
if given.complex || ~isreal(A)
    [U, T] = m2c.schur(A);
elseif issymmetric(A)
    [U, d] = m2c.eigh(A);
    U = U ./ m2c.phases(U);
    T = diag(d);
else
    error('The real Schur form of a matrix that is not symmetric is not supported: use schur(A, ''complex'').');
end
if nargout < 2
    U = T;
end
end
