function y = ipermute(x, order)
% Undo a permutation of dimensions.
inverse = order;
inverse(order) = 1:numel(order);
y = permute(x, inverse);
end
