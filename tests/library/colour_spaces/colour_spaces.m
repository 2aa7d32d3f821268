function r = colour_spaces(A, B, v, u, b, two, three, I, raw)
% Colour maps, image classes and colour conversions.
% Octave packages: image
r.gray = gray(three + 2);
r.jet = jet(4 * three);
r.jet_2 = jet(three + 2);  % Worked: [0 0.5 1; 0 1 1; 0.5 1 0.5; 1 1 0; 1 0.5 0]
r.size = size(jet);  % Worked: [256 3]
r.hot = hot(4 * two);  % Worked: [1 0 0; 2 0 0; 3 0 0; 3 1 0; 3 2 0; 3 3 0; 3 3 1.5; 3 3 3] / 3
r.bone = bone(three);  % Worked: (7 * gray(3) + [0 0 1; 0 1 1; 1 1 1]) / 8
r.pink = pink(three);  % Worked: sqrt((2 * gray(3) + [1 0 0; 1 1 0; 1 1 1]) / 3)
r.copper = copper(three + 2);
r.cool = [cool(three); spring(three); summer(three); autumn(three); winter(three)];
r.hsv = hsv(three * 2);  % Worked: [1 0 0; 1 1 0; 0 1 0; 0 1 1; 0 0 1; 1 0 1]
r.issorted = issorted(parula(8 * two) * [0.3; 0.59; 0.11]);  % Worked: true
r.size_2 = size(turbo(three));
r.lines = lines(three * 3);
r.im2double = im2double(I);
r.im2single = im2single(u);
r.im2uint8 = im2uint8(B / 3);
r.im2uint8_2 = im2uint8(b);
r.im2uint16 = im2uint16(u);
r.mat2gray = mat2gray(A);
r.mat2gray_2 = mat2gray(A, [0 5]);
r.rgb2gray = rgb2gray(I);
r.rgb2gray_2 = rgb2gray(double(I));
% Worked: sum(double(I) .* cat(3, 0.298936021293775, 0.587043074451121, 0.114020904255103), 3)
r.im2gray = im2gray(u);  % Octave: u
r.rgb2ycbcr = rgb2ycbcr(I);
r.round = round(1e4 * ycbcr2rgb(rgb2ycbcr(im2double(I))));  % Worked: round(1e4 * im2double(I))
r.rgb2hsv = rgb2hsv(I);
r.hsv2rgb = hsv2rgb(im2double(I));
r.ind2rgb = ind2rgb(v, gray(9));
rgb = demosaic(raw, 'rggb');  % Worked: []
r.rgb = rgb(3, 3, 1);  % Worked: raw(3, 3)
r.rgb_2 = rgb(3, 3, 2);
% Worked: uint8(([-1 2 2 2 -1] * double(raw(1:5, 3)) + double(raw(3, 1:5)) * [-1; 2; 2; 2; -1]) / 8)
r.demosaic = demosaic(repmat(uint8([20 30; 10 20]) * two, 2, 2), 'gbrg');
% Worked: repmat(uint8(cat(3, 20, 40, 60)), 4, 4)
end
