function r = interpolate_lines(A, B, v, c, n, z, o, two, x, q)
% Interpolation along one dimension.
r.interp1 = interp1(x, v, q);  % Octave: interp1(x, v, q, 'linear', NaN)
r.interp1_2 = interp1(v, q + 1);  % Octave: interp1(v, q + 1, 'linear', NaN)
r.interp1_3 = interp1(x, v, A, 'linear', 'extrap');
r.interp1_4 = interp1(x, v, q', 'linear', 0);
r.interp1_5 = interp1(fliplr(x), v, q, 'linear', -1);
r.interp1_6 = interp1(x, [v', x'], q, 'linear', 0);
r.interp1_7 = interp1(x, v, q, 'nearest', 0);
r.interp1_8 = interp1(x, v, q, 'previous', 0);
r.interp1_9 = interp1(x, v, q, 'next', 0);
r.interp1_10 = interp1(x, v, q, 'spline');  % Octave: spline(x, v, q)
r.interp1_11 = interp1(x, v, q, 'pchip');  % Octave: pchip(x, v, q)
r.interp1_12 = interp1(x, single(v), n, 'linear', 'extrap');
r.interp1_13 = interp1(1:4, z, [1.5 3.25]);
r.interp1_14 = interp1(x, v, o);
r.spline = spline(x, v, q);
r.spline_2 = spline(x(1:3), v(1:3), q);
r.spline_3 = spline(x, [0, v, 1], q);
r.spline_4 = spline(x, [v; x .^ 2], q);
r.pchip = pchip(x, v, q);
r.makima = makima(x, v, q);
% SciPy: [5.44444444444 3 1.65277777778 2.52380952381 2.05164319249 2.13238162879 6 7.46313381338]
[r.unmkpp, r.unmkpp_b, r.unmkpp_c, r.unmkpp_d] = unmkpp(pchip(x, v));
r.ppval = ppval(mkpp([0 two 5], B(1:2, :)), A);
r.interpft = interpft(v, 12);
r.interpft_2 = interpft(c, 5 * two);
end
