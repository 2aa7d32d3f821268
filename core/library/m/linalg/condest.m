function c = condest(A)
% The condition number in the 1-norm.
c = 1 / rcond(A);
end
