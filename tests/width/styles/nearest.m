function [index, distance] = nearest(queries, points)
%NEAREST The closest of POINTS to each of QUERIES, both with a point in each row.
index = zeros(size(queries, 1), 1);
distance = zeros(size(queries, 1), 1, 'like', queries);
for q = 1:size(queries, 1)
    [distance(q), index(q)] = min(sqrt(sum((points - queries(q, :)).^2, 2)));
end
end
