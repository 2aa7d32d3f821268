function y = ctranspose(x)
% Transpose and conjugate a matrix.
y = x';
end
