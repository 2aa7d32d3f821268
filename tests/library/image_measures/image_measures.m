function r = image_measures(A, B, T, u, two, p, I)
% Resizing, levels, regions and comparisons of images.
% Octave packages: image
r.imresize = imresize(A, two, 'nearest');
r.imresize_2 = imresize(A, [6 8], 'bilinear');
% Octave: interp2(A, min(max(0.75:0.5:4.25, 1), 4), min(max(0.75:0.5:3.25, 1), 3)')
r.imresize_3 = imresize(double(I), two);
r.imresize_4 = imresize(double(I(1:4, :)), 1 / two);
r.size = size(imresize(T, [NaN 6]));
r.integralImage = integralImage(I);
r.imabsdiff = imabsdiff(I, flipud(I));
r.imcomplement = imcomplement(I);
r.imcomplement_2 = imcomplement(p);
[r.imhist, r.imhist_b] = imhist(I, 4);
r.stretchlim = stretchlim(I, 0.1);
r.imadjust = imadjust(I, [0.2 0.8], [0 1], two);
% Octave: uint8(255 * min(max((double(I) / 255 - 0.2) / 0.6, 0), 1) .^ 2)
r.imadjust_2 = imadjust(I);
r.graythresh = graythresh([u, u]);  % Worked: 144.5 / 255
r.otsuthresh = otsuthresh([4 two 0 1 5]);  % Worked: 0.375
r.imbinarize = imbinarize(I, 0.5);  % Octave: I > 127.5
[r.bwlabel, r.bwlabel_b] = bwlabel(I > 150);
[r.bwlabel_2, r.bwlabel_2_b] = bwlabel(I > 100, 4);
r.bwdist = bwdist(I > 220);
r.mean2 = mean2(I);
r.std2 = std2(I);
r.corr2 = corr2(A, B);
r.immse = immse(I, flipud(I));  % Octave: meansq(double(I(:)) - double(flipud(I)(:)))
r.psnr = psnr(I, flipud(I));  % Octave: 10 * log10(255 ^ 2 / meansq(double(I(:)) - double(flipud(I)(:))))
end
