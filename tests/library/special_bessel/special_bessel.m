function r = special_bessel(s, two, three, x)
% Bessel functions of real arguments.
r.besselj = besselj(0, [0, x, -x]);  % Octave: real(besselj(0, [0, x, -x]))
r.besselj_2 = besselj(1, [0, -x]);  % Octave: real(besselj(1, [0, -x]))
r.besselj_3 = besselj([2.5; 12], x);  % Octave: besselj([2.5 12], x')'
r.log = log(besselj(30, x(1:5)));
r.besselj_4 = besselj(-two - 0.25, x(2:end));
r.besselj_5 = besselj(-three, x);
r.bessely = bessely(0, [0, x]);
r.bessely_2 = bessely([1; 4.3], x);  % Octave: bessely([1 4.3], x')'
r.besselh = besselh(1, x);  % Octave: complex(besselj(1, x), bessely(1, x))
r.besselh_2 = besselh(0.5, 2, x);
r.besseli = besseli(0, [0, x]);
r.besseli_2 = besseli(three, -x, 1);
r.besseli_3 = besseli(-1.5, x);
r.besselk = besselk(0, [0, x]);
r.besselk_2 = besselk([1; 6.7], x, 1);  % Octave: besselk([1 6.7], x', 1)'
r.besselj_6 = besselj(1, s);  % Octave: real(besselj(1, s))
end
