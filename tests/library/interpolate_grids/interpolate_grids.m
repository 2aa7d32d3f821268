function r = interpolate_grids(A, T, two, G, x, y)
% Interpolation in two and three dimensions.
r.interp2 = interp2(G, x, y);  % Octave: interp2(G, x, y, 'linear', NaN)
r.interp2_2 = interp2(G, x, y', 'linear', 0);
r.interp2_3 = interp2(0:2:10, 1:5, G, x, y, 'nearest', 0);
[X, Y] = meshgrid([0 1 3 4 6 9], 1:5);
r.interp2_4 = interp2(X, Y, G, x, y, 'linear', -1);
r.interp2_5 = interp2(A);
r.interp2_6 = interp2(G, x(1:5), y(1:5), 'spline');  % Octave: diag(interp2(G, x(1:5), y(1:5)', 'spline'))'
r.interp2_7 = interp2((1:5)' .^ 2 + two * (1:6) .^ 2, x(1:5), y(1:5), 'cubic');
% Worked: y(1:5) .^ 2 + 2 * x(1:5) .^ 2
r.interp2_8 = interp2(G, 3.5, two + 1, 'cubic');  % Worked: G(3, 2:5) * [-1; 9; 9; -1] / 16
r.interp3 = interp3(T, [1.5 2.25], [1.2 2], [3.5 1.1]);
r.interp3_2 = interp3(1:3, 1:2, 0:3, T, [1.5 4], [1.2 2], [2.5 1.1], 'linear', 0);
r.interpn = interpn(G, y, x, 'linear', 0);
r.interpn_2 = interpn(1:2, 1:3, 0:3, T, [1.4 2], [2.6 1], [0.2 2.7], 'nearest');
end
