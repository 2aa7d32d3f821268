real_by_value([1 -2 3 5 0.5 4 -1], [2 1; 1 -5], magic(5) - 20);
