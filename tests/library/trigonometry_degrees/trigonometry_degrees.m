function r = trigonometry_degrees(A, B, v, s, two, three, p, d)
% Angles in degrees, reciprocal functions and coordinates.
r.deg2rad = deg2rad(d);
r.rad2deg = rad2deg(s);
r.sind = sind(d);
r.cosd = cosd(d);
r.sind_2 = sind(d) == 0;
r.tand = tand(d([1 2 3 4 7]));
r.sinpi = sinpi(B);
r.cospi = cospi(B);
r.asind = asind(p);
r.acosd = acosd(p);
r.atand = atand(v);
r.atan2d = atan2d(A, B);
r.sec = [sec(v); csc(v); cot(v)];
r.secd = [secd(v); cscd(v); cotd(v)];
r.sech = [sech(v); csch(v); coth(v)];
r.asec = [asec(v); acsc(v); acot(v)];
r.asecd = [asecd(v); acscd(v); acotd(v)];
r.asech = [asech(p); acsch(p); acoth(1 + p)];
r.wrapToPi = wrapToPi(v);  % Octave: atan2(sin(v), cos(v))
r.wrapTo2Pi = wrapTo2Pi(A);  % Octave: mod(A, 2 * pi)
r.wrapTo180 = wrapTo180(d);  % Worked: [0 30 90 135 180 90 40 0]
r.wrapTo360 = wrapTo360(d);  % Worked: [0 30 90 135 180 90 40 360]
[r.cart2pol, r.cart2pol_b] = cart2pol(A, B);
[r.pol2cart, r.pol2cart_b, r.pol2cart_c] = pol2cart(A, B, A);
[r.cart2sph, r.cart2sph_b, r.cart2sph_c] = cart2sph(A, B, A + 1);
[r.sph2cart, r.sph2cart_b, r.sph2cart_c] = sph2cart(A, B, A + 1);
r.polyarea = polyarea([0 4 4 0], [0 0 three 1]);
[r.inpolygon, r.inpolygon_b] = inpolygon([1 4 5 2 0], [1 two 1 2.5 0], [0 4 4 0], [0 0 three 1]);
r.pdist2 = pdist2(A, B);  % Octave: sqrt(sumsq(A, 2) + sumsq(B, 2)' - 2 * A * B')
r.pdist2_2 = pdist2(A, B, 'cityblock');  % Octave: sum(abs(permute(A, [1 3 2]) - permute(B, [3 1 2])), 3)
r.pdist2_3 = pdist2(A, B, 'cosine');  % Octave: 1 - A * B' ./ sqrt(sumsq(A, 2) * sumsq(B, 2)')
end
