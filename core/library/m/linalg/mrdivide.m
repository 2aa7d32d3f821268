function X = mrdivide(B, A)
% Solve X * A = B, in the least-squares sense when A is not square.
if numel(A) == 1
    X = B ./ A;
elseif isinteger(A) || isinteger(B)
    error('Integers can only be divided by a scalar: use ./ for the elements, or convert with double.');
elseif size(A, 2) ~= size(B, 2)
    error('Both sides of / need as many columns, not %g and %g: use ./ to divide the elements.', ...
        size(B, 2), size(A, 2));
else
    X = (m2c.matrix('mrdivide', A).' \ m2c.matrix('mrdivide', B).').';
end
end
