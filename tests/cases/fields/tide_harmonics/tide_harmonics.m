function res = tide_harmonics(t, h, opts)
%TIDE_HARMONICS Robust least-squares harmonic analysis of a tide gauge record.
%   t in hours, h in metres (NaN marks gaps).
if nargin < 3, opts = struct(); end
if ~isfield(opts, 'rayleigh'), opts.rayleigh = 1; end
if ~isfield(opts, 'nIter'), opts.nIter = 6; end

names = {'M2', 'K1', 'S2', 'O1', 'N2', 'M4', 'K2', 'P1'};
speed = [28.9841042 15.0410686 30 13.9430356 28.4397295 57.9682084 30.0821373 14.9589314];
t = t(:); h = h(:);
good = ~isnan(h);
span = max(t(good)) - min(t(good));

% Rayleigh criterion, in order of importance
use = false(size(speed));
for k = 1:numel(speed)
    use(k) = all(abs(speed(k) - speed(use)) * span / 360 >= opts.rayleigh);
end
names = names(use);
omega = deg2rad(speed(use));
nc = numel(omega);

A = [ones(size(t)), (t - mean(t))/24, cos(t*omega), sin(t*omega)];
Ag = A(good, :);
w = ones(nnz(good), 1);
for it = 1:opts.nIter
    coef = (Ag .* sqrt(w)) \ (h(good) .* sqrt(w));
    r = h(good) - Ag*coef;
    s = 1.4826 * median(abs(r - median(r)));
    w = min(1, 1.345*s ./ max(abs(r), eps));
end
C = s^2 * inv(Ag' * (Ag .* w));
se = sqrt(diag(C));
a = coef(3:2+nc); b = coef(3+nc:end);

res.names = names;
res.z0 = coef(1);
res.trend = coef(2);
res.amp = hypot(a, b);
res.phase = mod(atan2d(b, a), 360);
res.ampErr = hypot(a.*se(3:2+nc), b.*se(3+nc:end)) ./ res.amp;
res.formFactor = sum(res.amp(ismember(names, {'K1', 'O1'}))) / ...
                 sum(res.amp(ismember(names, {'M2', 'S2'})));
res.explained = 100 * (1 - var(r)/var(h(good)));
pred = A*coef;
hw = find(diff(sign(diff(pred))) < 0) + 1;
res.highWater = [t(hw), pred(hw)];
res.nOutliers = sum(abs(r) > 4*s);
end
