function y = pagectranspose(x)
% Transpose and conjugate each page of an array.
y = conj(pagetranspose(x));
end
