function [ind, order, amp] = gear_orders(x, fs, tach, nTeeth, spr)
%GEAR_ORDERS Computed order tracking and gear condition indicators.
%   tach is a once-per-revolution signal; spr is samples per revolution.
if nargin < 5 || isempty(spr), spr = 128; end
x = detrend(x(:));
tach = tach(:);
t = (0:numel(x)-1)'/fs;
level = (max(tach) + min(tach))/2;
k = find(tach(1:end-1) < level & tach(2:end) >= level);
tp = t(k) + (level - tach(k)) ./ (tach(k+1) - tach(k)) / fs;
nRev = numel(tp) - 1;
if nRev < 4
    error('gear_orders:short', 'Need at least 4 revolutions, got %d.', nRev);
end
rpm = 60 ./ diff(tp);
p = polyfit((tp(1:end-1) + tp(2:end))/2, rpm, 1);

% resample at constant shaft angle
N = nRev*spr;
tq = spline(0:nRev, tp, (0:N-1)'/spr);
xa = interp1(t, x, tq, 'pchip');
win = 0.5 - 0.5*cos(2*pi*(0:N-1)'/N);
X = fft(xa .* win);
amp = 2*abs(X(1:N/2)) / sum(win);
order = (0:N/2-1)'/nRev;

% synchronous average, then strip the regular meshing components
tsa = mean(reshape(xa, spr, nRev), 2);
T = fft(tsa);
gm = nTeeth:nTeeth:spr/2-2;
regular = unique([1, gm-1, gm, gm+1]);
D = T;
D([1, regular+1, spr-regular+1]) = 0;
dsig = real(ifft(D));
band = zeros(spr, 1);
band(nTeeth + 1 + (-5:5)) = 2;
z = ifft(T .* band);
pm = unwrap(angle(z)) - 2*pi*nTeeth*(0:spr-1)'/spr;

kurt = @(v) mean((v - mean(v)).^4) / var(v, 1)^2;
ind.rpmRange = [min(rpm) max(rpm)];
ind.rampRate = p(1);
ind.meshAmp = 2*abs(T(gm+1)).'/spr;
ind.crest = max(abs(tsa)) / sqrt(mean(tsa.^2));
ind.FM0 = (max(tsa) - min(tsa)) / sum(ind.meshAmp);
ind.FM4 = kurt(dsig);
ind.amDepth = std(abs(z)) / mean(abs(z));
ind.pmRms = std(pm);
[~, worst] = max(movmean(dsig.^2, 5));
ind.faultTooth = floor((worst - 1)/spr*nTeeth) + 1;
end
