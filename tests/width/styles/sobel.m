function edges = sobel(rgb, threshold)
%SOBEL Blur a colour image's luminance, and mark where its gradient is strong.
gray = 0.299 * single(rgb(:, :, 1)) + 0.587 * single(rgb(:, :, 2)) + 0.114 * single(rgb(:, :, 3));
blurred = conv2(gray, single([1 4 6 4 1]' * [1 4 6 4 1] / 256), 'same');
k = single([1 0 -1; 2 0 -2; 1 0 -1]);
edges = uint8(255 * (sqrt(conv2(blurred, k, 'same').^2 + conv2(blurred, k', 'same').^2) > threshold));
end
