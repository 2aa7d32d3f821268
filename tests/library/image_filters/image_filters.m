function r = image_filters(A, B, T, k, s, two, three, p, I)
% Linear, rank and morphological filters.
% Octave packages: image
r.padarray = padarray(k, [1 two]);
r.padarray_2 = padarray(s, [1 1], 9, 'pre');
r.padarray_3 = padarray(A, [two 1], 'replicate');
r.padarray_4 = padarray(A, [1 5], 'symmetric', 'post');
r.padarray_5 = padarray(T, [0 1 1], 'circular');
r.imfilter = imfilter(I, B(:, 1:3) / 7);
r.imfilter_2 = imfilter(A, B(1:2, 1:2), 'replicate');
% Octave: conv2(A([1:3 3], [1:4 4]), rot90(B(1:2, 1:2), 2), 'valid')
r.imfilter_3 = imfilter(T, B(:, 1:3), 'symmetric', 'conv');
% Octave: convn(padarray(T, [1 1], 'symmetric'), B(:, 1:3), 'valid')
r.imfilter_4 = imfilter(s, p, 'full');  % Octave: filter2(p, s, 'full')
r.fspecial = fspecial('average', two);
r.fspecial_2 = fspecial('gaussian', [3 5], p(4));
r.fspecial_3 = fspecial('disk', two);
r.fspecial_4 = fspecial('laplacian', p(2));
r.fspecial_5 = fspecial('log', 3, p(3));
% Octave: reshape(center(vec(fspecial('gaussian') .* ([2 1 2; 1 0 1; 2 1 2] - 0.5) * 16)), 3, 3)
r.fspecial_6 = [fspecial('sobel'), fspecial('prewitt')];
r.imgaussfilt = imgaussfilt(double(I), p(4));  % Octave: imfilter(double(I), fspecial('gaussian', 5, 0.9), 'replicate')
r.imgaussfilt_2 = imgaussfilt(I, 1, 'FilterSize', 3, 'Padding', 'symmetric');
% Octave: imfilter(I, fspecial('gaussian', 3, 1), 'symmetric')
r.imboxfilt = imboxfilt(I, 3);  % Octave: imfilter(I, ones(3) / 9, 'replicate')
r.medfilt2 = medfilt2(I);
r.medfilt2_2 = medfilt2(A, [3 3], 'symmetric');
r.medfilt2_3 = medfilt2(A, [1 2]);  % Octave: (A + [A(:, 2:4), [0; 0; 0]]) / 2
r.ordfilt2 = ordfilt2(I, two, [0 1 0; 1 1 1; 0 1 0]);
r.imdilate = imdilate(I, [1 1 0]);
r.imdilate_2 = imdilate(I > 200, strel('square', 2));
r.imerode = imerode(I, strel('diamond', 1));
r.imerode_2 = imerode(A, ones(2));
r.imopen = imopen(I, ones(3));
r.imclose = imclose(I > 128, strel('disk', 1));
% Octave: imerode(imdilate(I > 128, strel('disk', 1, 0)), strel('disk', 1, 0))
r.imtophat = imtophat(I, ones(3));
r.imbothat = imbothat(I, ones(3));  % Octave: imerode(imdilate(I, ones(3)), ones(3)) - I
r.sum = sum(getfield(strel('disk', three + 2), 'Neighborhood'));  % Worked: [5 7 9 9 9 9 9 7 5]
padded = A([1, 1:end, end], [1, 1:end, end]);
[r.imgradientxy, r.imgradientxy_b] = imgradientxy(A);
% Octave: deal(conv2([1 2 1], [1 0 -1], padded, 'valid'), conv2([1 0 -1], [1 2 1], padded, 'valid'))
r.imgradient = imgradient(A, 'central');  % Octave: hypot(gradient(A), gradient(A')')
[r.imgradient_2, r.imgradient_2_b] = imgradient(A, B);  % Octave: deal(hypot(A, B), atan2d(-B, A))
end
