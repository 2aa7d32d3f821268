function tf = widened(x)
% True when compiled code holds as complex what MATLAB would hold as real, so that it is ordered by value.
% The eigenvalues of a symmetric matrix are the usual example.
tf = ~isreal(x) && ~coder.target('MATLAB') && all(imag(x(:)) == 0);
end
