function y = gather(x, index)
% X(INDEX) in the shape of INDEX, even when both are vectors.
y = reshape(x(index), size(index));
end
