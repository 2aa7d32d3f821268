function [ber, evm] = ofdm_link(bits, channel, noise, snrDb) %#codegen
% Bit error rate of a 16-QAM OFDM link with pilot-based channel estimation.
N = 32; cp = 8;
levels = [-3 -1 3 1] / sqrt(10);
b = reshape(bits, 4, []);
symbols = levels([2 1]*b(1:2, :) + 1) + 1j*levels([2 1]*b(3:4, :) + 1);
pilots = [1:4:N, N];
carriers = 1:N;
carriers(pilots) = [];
grid = ones(N, numel(symbols)/numel(carriers));
grid(carriers, :) = reshape(symbols, numel(carriers), []);
tx = ifft(grid) * sqrt(N);
tx = [tx(end-cp+1:end, :); tx];
faded = filter(channel, 1, tx(:));

ber = zeros(size(snrDb)); evm = ber;
for k = 1:length(snrDb)
    rx = reshape(faded + 10^(-snrDb(k)/20) * noise(1:numel(faded)), N + cp, []);
    Y = fft(rx(cp+1:end, :)) / sqrt(N);
    H = interp1(pilots, mean(Y(pilots, :), 2), carriers', 'spline');
    eq = Y(carriers, :) ./ H;
    eq = eq(:).';
    [~, re] = min(abs(real(eq) - levels'));
    [~, im] = min(abs(imag(eq) - levels'));
    decided = [bitget(re - 1, 2); bitget(re - 1, 1); bitget(im - 1, 2); bitget(im - 1, 1)];
    ber(k) = mean(xor(decided(:), bits(:)));
    evm(k) = sqrt(mean(abs(eq - symbols).^2));
end
end
