road = -ones(1, 40); road([1 2 3 7 12 13 20 31 33]) = [0 0 1 2 0 3 4 1 0];
[flow, picture] = traffic_cells(road, 4, 0.25, 8);
disp(picture); fprintf('%.6f\n', flow);
