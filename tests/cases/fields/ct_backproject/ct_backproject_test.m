theta = 0:7.5:179;
t = (-18:18)';
sino = 2*sqrt(max(64 - (t - 3*cosd(theta) - 2*sind(theta)).^2, 0));
img = ct_backproject(sino, theta, 24);
fprintf('%.10g\n', sum(img(:)), max(img(:)), img(11, 15), norm(img, 'fro'));
