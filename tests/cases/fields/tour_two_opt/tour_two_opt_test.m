k = (1:24)';
[tour, len, history] = tour_two_opt([mod(k.^2*0.731, 10), mod(k.^3*0.377, 10)]);
disp(num2str(tour));
fprintf('%.10g\n', len, history);
