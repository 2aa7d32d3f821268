k = 1:40;
Q = [3*cos(k*0.7); 2*sin(k*1.3); mod(k*0.37, 2)];
P = [cosd(8) sind(8) 0; -sind(8) cosd(8) 0; 0 0 1] * Q + [0.1; -0.05; 0.08] + 0.02*sin([1; 2; 3]*k.^2);
[R, t, errors] = lidar_register(P, Q);
fprintf('%.8g\n', R, t, errors);
