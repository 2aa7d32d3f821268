function r = polynomial_algebra(A, v, c, s, z, o, two, three, p)
% Evaluating, fitting and combining polynomials.
r.polyval = polyval(p, A);
r.polyval_2 = polyval(v, z);
r.polyval_3 = polyval(p, s);
r.polyval_4 = polyval(o, v);
r.polyval_5 = polyval([v, v], p);
r.polyval_6 = polyval(p, v, [], [1 two]);
r.polyvalm = polyvalm(p, A(:, 1:3));
r.polyfit = polyfit(1:8, v, two);
[r.scaled, fit, r.scaling] = polyfit(1:8, v, 3);
r.residual = fit.normr;
r.scaling = r.scaling(:);
r.poly = poly(c);
r.poly_2 = poly(A(:, 1:3));
r.poly_3 = poly([z(1), conj(z(1))]);
r.sort = sort(real(roots([1 -6 11 -6] * two)));
r.sort_2 = sort(imag(roots([0 1 0 4 0] * two)));
r.size = size(roots(two), 1);
r.polyder = polyder(v);
r.polyder_2 = polyder(two);
r.polyder_3 = polyder(p, v);
[r.polyder_4, r.polyder_4_b] = polyder(p, v(1:3));
% Octave: deal(conv(polyder(p), v(1:3)) - conv(p, [6 1]), conv(v(1:3), v(1:3)))
r.polyint = polyint(p);
r.polyint_2 = polyint(v, three);
r.conv = conv(p, v);
r.conv_2 = conv(c, c);
r.conv_3 = conv(v, p, 'same');
r.conv_4 = conv(v, p, 'valid');
r.conv_5 = conv(z, s(1, :));
[r.deconv, r.deconv_b] = deconv(v, [1 two 1]);
[r.deconv_2, r.deconv_2_b] = deconv(p, v);
end
