function X = asreal(name, X, A)
% The matrix function X of A, real when A is and X is so but for rounding. Compiled, a real A must give a real X.
if isreal(A)
    if ~(norm(imag(X), 1) > 1000 * size(A, 1) * eps(class(X)) * norm(X, 1))
        X = real(X);
    elseif ~coder.target('MATLAB')
        error('%s of this real matrix is complex: pass complex(A) instead.', name);
    end
    if ~coder.target('MATLAB')
        X = real(X);
    end
end
end
