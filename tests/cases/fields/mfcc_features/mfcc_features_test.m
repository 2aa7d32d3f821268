fs = 8000; t = (0:1599)/fs;
x = sin(2*pi*(300 + 2500*t).*t) .* (0.2 + t*4) + 0.05*cos(1e4*t.^2*97);
[c, voiced] = mfcc_features(x, fs, 6);
fprintf('%d %d\n', size(c));
fprintf('%.10g\n', sum(abs(c), 2));
disp(char('0' + voiced));
