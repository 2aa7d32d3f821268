% A landscape of ridges under a sun, drawn from formulas.
rows = 480;
cols = 640;
[x, y] = meshgrid(linspace(0, 1, cols), linspace(0, 1, rows));
sun = exp(-((x - 0.75).^2 + (0.75 * (y - 0.17)).^2) / 0.004);
scene = cat(3, 0.20 + 0.6 * y + sun, 0.45 + 0.5 * y + 0.6 * sun, 0.90 - 0.3 * sun);
distance = ones(rows, cols);

colours = [0.25 0.30 0.50; 0.10 0.35 0.35; 0.10 0.42 0.12; 0.55 0.50 0.08];
for k = 1:4
    ridge = 0.20 + 0.15 * k + 0.06 * sin((9 - k) * x + 2 * k) + 0.015 * sin(31 * x + k^2);
    land = y > ridge;
    shade = 1 - 1.5 * (y - ridge) + 0.08 * sin(45 * k * x + 9 * sin(40 * y)) .* sin(150 * y);
    scene = scene .* ~land + land .* shade .* reshape(colours(k, :), 1, 1, 3);
    distance(land) = 1 - 0.17 * k;
end

% Fog lets less of the scene through the further away it is.
transmission = exp(-1.5 * distance);
foggy = uint8(255 * (min(scene, 1) .* transmission + 0.8 * (1 - transmission)));

restored = fog_rectification(foggy);
fprintf('Contrast rose from %.1f to %.1f\n', std(double(foggy(:))), std(double(restored(:))));

figure(1)
subplot(1, 2, 1);
imshow(foggy);
title('Before');
subplot(1, 2, 2);
imshow(restored);
title('After');
