function v = add_columns_in_turn(Q, v)
% Each element of v evolves by itself, but reads another element of Q on every trip.
n = size(Q, 1);
Q = reshape(Q, n, n);
v = reshape(v, 1, n);
for i = 1:n
    v = Q(:, i).' + v;
end
end
