function y = empty_inner_loop_overwrite(n, k)
% The stores name every column, but with k = 0 none of them runs and the ones must stay.
y = ones(n, 2);
for i = 1:n
    for j = 1:min(k, 2)
        y(i, j) = 5;
        y(i, 1) = 2;
        y(i, 2) = 3;
    end
end
end
