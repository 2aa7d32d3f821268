[x, y] = meshgrid(1:29, 1:20);
img = uint8(120 + 70*sin(x.*y/37) + 30*(x > y));
[out, bits, quality] = jpeg_blocks(img, 1.5);
fprintf('%s %d %.9g %.9g\n', class(out), sum(out(:) > 128), bits, quality);
