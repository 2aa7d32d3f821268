function fit = cosmo_grid(sn, Om, w, prior)
%COSMO_GRID Flat wCDM grid fit to supernova distance moduli.
%   The magnitude offset (H0) is marginalised analytically.
z = sn.z(:);
sigPec = 5/log(10) * 300 ./ (299792.458*z);
C = diag(sn.sigma(:).^2 + sigPec.^2) + sn.sys^2 * exp(-abs(z - z')/0.2);
L = chol(C, 'lower');
u = L \ ones(size(z));

chi2 = zeros(numel(w), numel(Om));
offset = chi2;
for i = 1:numel(w)
    for j = 1:numel(Om)
        r = L \ (sn.mu(:) - distmod(z, Om(j), w(i)));
        offset(i, j) = (u'*r)/(u'*u);
        chi2(i, j) = sum((r - offset(i, j)*u).^2);
    end
end
if nargin > 3 && ~isempty(prior)
    chi2 = bsxfun(@plus, chi2, ((Om(:)' - prior(1))/prior(2)).^2);
end

[fit.chi2min, idx] = min(chi2(:));
[iw, io] = ind2sub(size(chi2), idx);
fit.best = [Om(io), w(iw)];
fit.H0 = 70 * 10^(-offset(idx)/5);
fit.pValue = gammainc(fit.chi2min/2, (numel(z) - 3)/2, 'upper');
post = exp(-(chi2 - fit.chi2min)/2);
post = post / trapz(w, trapz(Om, post, 2));
fit.Om = summarise(Om, trapz(w, post, 1));
fit.w = summarise(w, trapz(Om, post, 2)');
fit.cells68 = find(cumsum(sort(post(:), 'descend')) >= 0.683*sum(post(:)), 1);
E = @(a) sqrt(Om(io)./a.^3 + (1 - Om(io))*a.^(-3*(1 + w(iw))));
fit.ageGyr = 977.8/fit.H0 * integral(@(a) 1./(a.*E(a)), 1e-4, 1, 'RelTol', 1e-12, 'AbsTol', 1e-13);
end

function mu = distmod(z, Om, w)
zz = linspace(0, 1.01*max(z), 200)';
dc = cumtrapz(zz, 1 ./ sqrt(Om*(1 + zz).^3 + (1 - Om)*(1 + zz).^(3*(1 + w))));
mu = 5*log10(299792.458/70 * (1 + z) .* interp1(zz, dc, z)) + 25;
end

function s = summarise(x, p)
s.mean = trapz(x, x.*p);
s.sd = sqrt(trapz(x, (x - s.mean).^2 .* p));
[cdf, keep] = unique(cumtrapz(x, p));
s.ci = interp1(cdf, x(keep), [0.16 0.84]);
end
