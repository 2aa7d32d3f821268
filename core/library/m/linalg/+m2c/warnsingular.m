function warnsingular(U)
% Warn, when interpreted, that the triangular factor U is singular or nearly so. A kernel cannot warn.
if coder.target('MATLAB')
    pivots = abs(m2c.diagonal(U));
    if any(pivots == 0)
        warning('MATLAB:singularMatrix', 'Matrix is singular to working precision.');
    elseif any(pivots < eps(class(U)) * max(pivots))
        warning('MATLAB:nearlySingularMatrix', ...
            'Matrix is close to singular or badly scaled. Results may be inaccurate.');
    end
end
end
