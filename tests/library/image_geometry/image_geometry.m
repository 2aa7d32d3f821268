function r = image_geometry(A, T, two, I, ring)
% Image arithmetic, motion, texture and masks.
% Octave packages: image
r.imadd = imadd(I, 100);
r.imsubtract = imsubtract(I, flipud(I));
r.immultiply = immultiply(I, 1.5);
r.imdivide = imdivide(I, two);
r.im2bw = im2bw(I, 0.4);
r.imcrop = imcrop(I, [two 1 2 3]);
r.imrotate = imrotate(I, 45 * two);
r.imrotate_2 = imrotate(T, 180, 'bilinear', 'crop');  % Octave: rot90(T, 2)
r.imrotate_3 = imrotate(A, 15 * two, 'bilinear', 'crop');
% SciPy: [-0.0790109771496 2.74287211871 1.78941916244 0.700961894323; 3.14711431703 5.69735479061 -2.58012701892 3.84567147554; 2.5095326171 4.59215069796 0.765544456623 1.22724133595]
r.imtranslate = imtranslate(A, [0.5, -1]);  % Octave: conv2([A(2:3, :); zeros(1, 4)], [0.5 0.5])(:, 1:4)
r.stdfilt = stdfilt(I);  % Octave: stdfilt(double(I), ones(3), 'symmetric')
r.rangefilt = rangefilt(I);
r.wiener2 = wiener2(double(I) / 255);
% SciPy: [0.214814814815 0.373337912829 0.384447524431 0.399769204705 0.405528991049 0.395360015528; 0.317680711079 0.516775599129 0.493681917211 0.589978213508 0.5825708061 0.47148087659; 0.345082003889 0.542919389978 0.498474945534 0.573420479303 0.43311546841 0.313848149292; 0.270138861849 0.457516339869 0.503267973856 0.556862745098 0.50695107952 0.243134577213; 0.18954248366 0.351803635194 0.357228254986 0.350298410669 0.286192500347 0.17908496732]
r.histeq = histeq(uint8([10 20; 30 40] * two), 4);  % Worked: uint8([0 85; 170 255])
r.im2col = im2col(A, [2 two]);
r.im2col_2 = im2col(A, [2 3], 'distinct');
r.imfill = imfill(ring, 'holes');
r.bwareaopen = bwareaopen(ring, two);
r.bwperim = bwperim(ring | circshift(ring, 1));
end
