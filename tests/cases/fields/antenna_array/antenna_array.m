function [pattern, sll, beamwidth] = antenna_array(pos, steer, bits) %#codegen
% Far field of a tapered planar array with quantised phase shifters; positions in wavelengths.
direction = @(az, el) [cosd(el).*sind(az); sind(el) + 0*az];
r = hypot(pos(:, 1), pos(:, 2));
taper = besseli(0, 3*sqrt(1 - (r/max(r)).^2)) / besseli(0, 3);
phase = -2*pi * pos * direction(steer(1), steer(2));
lsb = 2*pi / 2^bits;
w = taper .* exp(1i*lsb*round(phase/lsb));
az = -90:3:90; el = -30:10:30;
pattern = zeros(numel(el), numel(az));
for k = 1:numel(el)
    pattern(k, :) = abs(w.' * exp(2i*pi * pos * direction(az, el(k))));
end
pattern = 20*log10(pattern / max(max(pattern)));
[~, row] = min(abs(el - steer(2)));
cut = pattern(row, :);
lobes = sort(cut([false, diff(sign(diff(cut))) < 0, false]), 'descend');
sll = lobes(2);
main = az(cut > -3);
beamwidth = main(end) - main(1);
end
