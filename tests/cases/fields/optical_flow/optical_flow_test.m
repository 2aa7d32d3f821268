[x, y] = meshgrid(1:32, 1:24);
frame = @(dx, dy) uint8(128 + 60*sin((x - dx)/3) .* cos((y - dy)/4) + 40*cos((x - dx + y - dy)/5));
[u, v] = optical_flow(frame(0, 0), frame(1.3, -0.6), 2);
fprintf('%.9g\n', median(u(:)), median(v(:)), u(12, 16), v(12, 16));
