nodes = [0 0; 2 0; 4 0; 6 0; 1 1.5; 3 1.7; 5 1.5];
bars = [1 2; 2 3; 3 4; 5 6; 6 7; 1 5; 5 2; 2 6; 6 3; 3 7; 7 4];
loads = zeros(7, 2); loads(2, 2) = -10; loads(3, :) = [2 -17];
[u, stress, worst] = truss_solve(nodes, bars, 1e4*(1 + 0.1*(1:11)), [1 2 8], loads);
fprintf('%.10g\n', u, stress, worst);
