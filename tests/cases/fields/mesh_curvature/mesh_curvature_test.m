[i, j] = ndgrid(0:7, 0:5);
u = 2*pi*i(:)/8 + 0.1; w = 2*pi*j(:)/6 + 0.2;
V = [(3 + cos(w)).*cos(u), (3 + cos(w)).*sin(u), sin(w)];
id = @(a, b) int32(mod(a(:), 8) + 8*mod(b(:), 6) + 1);
F = [id(i, j), id(i + 1, j), id(i + 1, j + 1); id(i, j), id(i + 1, j + 1), id(i, j + 1)];
[K, normals, euler] = mesh_curvature(V, F);
fprintf('%.9g\n', K(1:8:end), normals(11, :), euler);
