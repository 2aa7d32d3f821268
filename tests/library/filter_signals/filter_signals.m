function r = filter_signals(A, B, v, c, T, k, s, z, e, two, three, p)
% Convolution, filters and windows.
% Octave packages: signal
r.conv2 = conv2(A, B(1:2, 1:2));
r.conv2_2 = conv2(A, B(1:2, 1:2), 'same');
r.conv2_3 = conv2(A, s, 'valid');
r.conv2_4 = conv2(s, A, 'valid');
r.conv2_5 = conv2([1 2 1], p, A, 'same');
r.conv2_6 = conv2(k, [1 -1]);  % Octave: conv2(double(k), [1 -1])
r.conv2_7 = conv2(z, A);
r.convn = convn(T, T(:, 1:2, 1:2));
r.convn_2 = convn(T, T(:, 1:2, 1:3), 'same');
r.filter2 = filter2(B(1:2, 1:3), A);
r.filter2_2 = filter2(s, A, 'valid');
r.filter = filter(p, 1, v);
r.filter_2 = filter(p, two, A, [], 2);
r.filter_3 = filter(1, [two -0.5], A);
[r.filter_4, r.filter_4_b] = filter(p, [1 0.5], v, [1 2 3]);
r.filter_5 = filter([1 1], [1 -0.25], z);
r.filter_6 = filter(p, 1, e);
r.filtfilt = filtfilt([0.2 0.3], [1 -0.5], v);
[r.xcorr, r.xcorr_b] = xcorr(v);
r.xcorr_2 = xcorr(v, p);
r.xcorr_3 = xcorr(c, two, 'unbiased');
r.xcorr_4 = xcorr(z, fliplr(z), 'coeff');
r.xcov = xcov(v, three, 'biased');
r.medfilt1 = medfilt1(v);
r.medfilt1_2 = medfilt1(c, 4);
r.upsample = upsample(v, two);
r.upsample_2 = upsample(A, 3, 1);
r.downsample = downsample(v, three, 1);
r.hilbert = hilbert(v);
r.hilbert_2 = hilbert(c);
r.fir1 = fir1(6, p(2));
% SciPy: [-0.00153697143536 0.0462012754832 0.252776229704 0.405118932497 0.252776229704 0.0462012754832 -0.00153697143536]
r.fir1_2 = fir1(6, p(2), 'high');
% SciPy: [0.00132219455243 -0.0397450943809 -0.217453198028 0.64722818181 -0.217453198028 -0.0397450943809 0.00132219455243]
r.fir1_3 = fir1(6, p(2:3));
% SciPy: [-0.0294784841812 -0.164326244708 0.109978759175 0.617530936796 0.109978759175 -0.164326244708 -0.0294784841812]
r.hann = hann(three + 2);
r.hann_2 = hann(three + 3, 'periodic');
r.hanning = hanning(three + 2);  % Octave: hann(7)(2:6)
r.hamming = hamming(three * 2);
r.hamming_2 = hamming(three - 2);
r.blackman = blackman(three + 4);
r.bartlett = bartlett(three + 3);
r.rectwin = rectwin(three);
r.gausswin = gausswin(three + 2, 2);  % SciPy: [0.135335283237; 0.606530659713; 1; 0.606530659713; 0.135335283237]
r.kaiser = kaiser(three + 3, 4);
end
