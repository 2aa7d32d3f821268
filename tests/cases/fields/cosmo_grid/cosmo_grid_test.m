sn.z = logspace(log10(0.02), log10(1.3), 30);
a = 1./(1 + sn.z);
s = (0.7/0.3)^(1/3);
eta = @(a) 2*sqrt(s^3 + 1)*(a.^-4 - 0.154*s*a.^-3 + 0.4304*s^2*a.^-2 + 0.19097*s^3./a + 0.066941*s^4).^(-1/8);
sn.sigma = 0.05 + 0.04*sn.z;
sn.mu = 5*log10(299792.458/72*(1 + sn.z).*(eta(1) - eta(a))) + 25 + 1.3*sn.sigma.*sin(1.7*(1:30).^2);
sn.sys = 0.02;
Om = linspace(0.05, 0.55, 21);
w = linspace(-1.8, -0.4, 19);
priors = {[], [0.31 0.03]};
for k = 1:2
    f = cosmo_grid(sn, Om, w, priors{k});
    fprintf('best %.10g %.10g chi2 %.10g p %.10g\n', f.best, f.chi2min, f.pValue);
    fprintf('H0 %.10g age %.10g cells %.10g\n', f.H0, f.ageGyr, f.cells68);
    fprintf('Om %.10g +- %.10g [%.10g %.10g]\n', f.Om.mean, f.Om.sd, f.Om.ci);
    fprintf('w %.10g +- %.10g [%.10g %.10g]\n', f.w.mean, f.w.sd, f.w.ci);
end
