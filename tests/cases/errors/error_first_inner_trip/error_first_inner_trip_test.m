A = mod((1:300)' + (1:70), 50);
fprintf('%.10g\n', sum(error_first_inner_trip(A)));
A(20, 9) = -1;
A(21:end, 9:end) = 500;
fprintf('%.10g\n', sum(error_first_inner_trip(A)));
