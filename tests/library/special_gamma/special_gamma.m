function r = special_gamma(v, c, two, three, p, x)
% Gamma, beta, elliptic and normal functions.
r.beta = beta(v, 2.5);
r.betaln = betaln(v, c(1));
r.psi = psi([x, -1.5, 0]);
r.psi_2 = psi(1, x);
r.psi_3 = psi(two, x(2:end));
r.gammainc = gammainc(x, 2.5);
r.gammainc_2 = gammainc([0, x, Inf], 0.5, 'upper');
r.gammainc_3 = gammainc(1000 + v, 1000);
r.gammaincinv = gammaincinv(p, three);
r.gammaincinv_2 = gammaincinv(p, 0.2, 'upper');
r.betainc = betainc([0, p, 1], 2, 3.5);
r.betainc_2 = betainc(p, 0.5, 40, 'upper');
r.betainc_3 = betainc(0.49 + p / 50, 900, 900);
r.betaincinv = betaincinv(p, two, 5);
r.expint = expint(x);
[r.ellipke, r.ellipke_b] = ellipke([0, p, 1]);
[r.ellipj, r.ellipj_b, r.ellipj_c] = ellipj(v, 0.7);
r.legendre = legendre(three, p);
r.legendre_2 = legendre(2, p, 'sch');
r.legendre_3 = legendre(4, -p, 'norm');
r.normpdf = normpdf(v, 2, 3);  % Octave: exp(-(v - 2) .^ 2 / 18) / (3 * sqrt(2 * pi))
r.normcdf = normcdf(c);  % SciPy: [0.993790334674; 0.158655253931; 0.5; 0.999999999999; 0.999968328758]
r.normcdf_2 = normcdf(c, 1, 2, 'upper');
% SciPy: [0.226627352377; 0.841344746069; 0.691462461274; 0.00134989803163; 0.0668072012689]
r.norminv = norminv(p);  % SciPy: [-1.28155156554 -0.385320466408 0 1.28155156554]
end
