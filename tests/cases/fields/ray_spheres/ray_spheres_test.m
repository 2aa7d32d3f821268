scene = struct('centre', {[0 0 0], [1.3 -0.4 -0.6], [0 -101 0]}, 'radius', {1, 0.5, 100}, ...
    'colour', {[0.9 0.2 0.2], [0.2 0.8 0.3], [0.7 0.7 0.7]}, 'mirror', {0.3, 0.6, 0});
img = ray_spheres(scene, 24, 18);
fprintf('%s %s\n', class(img), mat2str(size(img)));
fprintf('%d\n', squeeze(sum(sum(double(img)))), img(9, 12, :));
