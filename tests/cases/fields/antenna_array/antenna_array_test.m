[px, py] = meshgrid((-3.5:3.5)*0.5, (-2:2)*0.5);
[pattern, sll, beamwidth] = antenna_array([px(:), py(:)], [21 10], 4);
fprintf('%.8g\n', mean(max(pattern, -60), 2), sll, beamwidth);
