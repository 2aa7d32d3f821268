function [c, voiced] = mfcc_features(x, fs, nCoef) %#codegen
% Mel-frequency cepstral coefficients with deltas, and an energy gate.
x = filter([1 -0.97], 1, x(:));
win = round(0.025*fs); hop = round(0.010*fs);
nFrames = 1 + floor((length(x) - win)/hop);
frames = x((1:win)' + hop*(0:nFrames-1)) .* repmat(hamming(win), 1, nFrames);
nfft = 2^ceil(log2(win));
P = abs(fft(frames, nfft)).^2;
P = P(1:nfft/2+1, :);

hz2mel = @(f) 2595*log10(1 + f/700);
mel2hz = @(m) 700*(10.^(m/2595) - 1);
nBands = 14;
edges = mel2hz(linspace(hz2mel(100), hz2mel(fs/2), nBands + 2));
f = (0:nfft/2)*fs/nfft;
bank = zeros(nBands, numel(f));
for m = 1:nBands
    up = f >= edges(m) & f <= edges(m+1);
    down = f > edges(m+1) & f <= edges(m+2);
    bank(m, up) = (f(up) - edges(m)) / (edges(m+1) - edges(m));
    bank(m, down) = (edges(m+2) - f(down)) / (edges(m+2) - edges(m+1));
end
D = sqrt(2/nBands) * cos(pi/nBands * (0:nCoef-1)' * ((1:nBands) - 0.5));
c = D * log(bank*P + eps);
c = c - mean(c, 2);
c = [c; conv2(c(:, [1 1 1:end end end]), [2 1 0 -1 -2]/10, 'valid')];
energy = 10*log10(sum(frames.^2));
voiced = energy > median(energy);
end
