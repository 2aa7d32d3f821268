function image = backprojection(sinogram, angles, n)
%BACKPROJECTION Smear each projection over an n-by-n image, with linear interpolation.
[x, y] = meshgrid((1:n) - (n + 1) / 2);
image = zeros(n);
centre = (size(sinogram, 1) + 1) / 2;
for k = 1:numel(angles)
    t = x * cos(angles(k)) + y * sin(angles(k)) + centre;
    low = floor(t);
    projection = sinogram(:, k);
    image = image + (low + 1 - t) .* projection(low) + (t - low) .* projection(low + 1);
end
image = image * pi / (2 * numel(angles));
end
