function [K, normals, euler] = mesh_curvature(V, F) %#codegen
% Angle-defect curvature and area-weighted normals of a closed triangle mesh.
nv = size(V, 1);
fn = cross(V(F(:, 2), :) - V(F(:, 1), :), V(F(:, 3), :) - V(F(:, 1), :), 2);
area = vecnorm(fn, 2, 2) / 2;
defect = 2*pi*ones(nv, 1);
normals = zeros(nv, 3);
for f = 1:size(F, 1)
    for c = 1:3
        tri = F(f, mod(c - 1 + (0:2), 3) + 1);
        e1 = V(tri(2), :) - V(tri(1), :);
        e2 = V(tri(3), :) - V(tri(1), :);
        defect(tri(1)) = defect(tri(1)) - atan2(norm(cross(e1, e2)), dot(e1, e2));
        normals(tri(1), :) = normals(tri(1), :) + fn(f, :);
    end
end
normals = bsxfun(@rdivide, normals, sqrt(sum(normals.^2, 2)));
K = defect ./ accumarray(F(:), repmat(area/3, 3, 1));
edges = unique(sort([F(:, [1 2]); F(:, [2 3]); F(:, [3 1])], 2), 'rows');
euler = nv - size(edges, 1) + size(F, 1);
end
