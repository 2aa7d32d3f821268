function tf = isbanded(A, below, above)
% True when every nonzero element is within the given distances below and above the diagonal.
reach = (1:size(A, 2)) - (1:size(A, 1))';
stray = A ~= 0 & (reach > above | reach < -below);
tf = ismatrix(A) && ~m2c.reduce('any', stray(:), 1);
end
