function [pattern, peaks] = xrd_powder(xtal, twoTheta, inst)
%XRD_POWDER Kinematic powder pattern with pseudo-Voigt profiles.
%   xtal.atoms has rows [x y z Z Biso].
G = metricTensor(xtal.abc, xtal.angles);
dmin = inst.lambda / (2*sind(max(twoTheta)/2));
n = ceil(xtal.abc / dmin);
[h, k, l] = ndgrid(-n(1):n(1), -n(2):n(2), -n(3):n(3));
hkl = [h(:) k(:) l(:)];
hkl(~any(hkl, 2), :) = [];
d = 1 ./ sqrt(sum((hkl / G) .* hkl, 2));
hkl = hkl(d >= dmin, :);
d = d(d >= dmin);

s2 = 1 ./ (2*d).^2;
F = zeros(size(d));
for j = 1:size(xtal.atoms, 1)
    at = xtal.atoms(j, :);
    f = at(4) * (0.55*exp(-1.2*s2) + 0.45*exp(-18*s2));
    F = F + f .* exp(-at(5)*s2) .* exp(2i*pi*(hkl*at(1:3).'));
end

% merge reflections of equal spacing, drop systematic absences
[~, first, grp] = unique(round(d*1e5));
mult = accumarray(grp, 1);
theta = asind(inst.lambda ./ (2*d(first)));
lp = (1 + cosd(2*theta).^2) ./ (sind(theta).^2 .* cosd(theta));
I = accumarray(grp, abs(F).^2) .* lp;
I = 100 * I / max(I);
list = sortrows([2*theta, d(first), mult, I], 1);
list = list(list(:, 4) > 0.01, :);

pattern = polyval(inst.background, twoTheta);
peaks = struct('pos', {}, 'd', {}, 'mult', {}, 'intensity', {}, 'fwhm', {});
for p = 1:size(list, 1)
    th = list(p, 1)/2;
    fwhm = sqrt(polyval(inst.uvw, tand(th))) + rad2deg(0.9*inst.lambda/(xtal.grain*cosd(th)));
    pattern = pattern + list(p, 4) * pseudoVoigt(twoTheta - 2*th, fwhm, inst.eta);
    peaks(end+1) = struct('pos', 2*th, 'd', list(p, 2), 'mult', list(p, 3), ...
                          'intensity', list(p, 4), 'fwhm', fwhm); %#ok<AGROW>
end
end

function G = metricTensor(abc, ang)
c = cosd(ang);
G = (abc' * abc) .* [1 c(3) c(2); c(3) 1 c(1); c(2) c(1) 1];
end

function y = pseudoVoigt(x, w, eta)
u = 4 * (x/w).^2;
y = eta * 2/(pi*w) ./ (1 + u) + (1 - eta) * 2/w * sqrt(log(2)/pi) * exp(-log(2)*u);
end
