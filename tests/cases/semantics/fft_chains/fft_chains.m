function [filtered, spectrum, shifted, twice, stepped, padded, picked] = fft_chains(x, h, order)
% Element-wise work around transforms: some of it can share their kernel, and some must not.
spectrum = fft(x .* h);
filtered = real(ifft(spectrum .* conj(h)));

% Each of these reads other elements than its own.
y = fft(x);
shifted = abs(y - y([2:end 1], :)) + abs(y(1, :));
picked = y(order, :) * 2;

twice = fft(fft(x + 1i));

stepped = complex(x);
for k = 1:10
    stepped = ifft(fft(stepped) .* exp(-0.01i * h));
    stepped(3, :) = stepped(3, :) + k;
    stepped = stepped .* exp(0.1i * abs(stepped));
end

padded = abs(fft(single(x(1:40, :)), 512)) .^ 2;
end
