function y = transpose(x)
% Transpose a matrix.
y = x.';
end
