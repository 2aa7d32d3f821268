function [y, noise] = wiener2(x, window, noise)
% Smooth an image where its local variance is no more than the noise.
if nargin < 2
    window = [3, 3];
end
image = im2double(x);
box = ones(window) / prod(window);
centre = filter2(box, image);
spread = filter2(box, image .^ 2) - centre .^ 2;
if nargin < 3
    noise = mean2(spread);
end
y = m2c.imagecast(centre + max(spread - noise, 0) ./ max(spread, noise) .* (image - centre), class(x));
end
