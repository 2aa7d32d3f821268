function out = batched_copy(x) %#codegen
% All the columns are sorted in one call, and then each trip changes a copy of its own column.
out = zeros(size(x));
for k = 1:size(x, 2)
    y = sort(x(:, k));
    z = y;
    z(end) = 0;
    out(:, k) = z + y;
end
end
