function tf = widened(~)
% True when compiled code holds as complex what MATLAB would hold as real, as the eigenvalues of a symmetric matrix.
% The interpreter never does.
tf = false;
end
