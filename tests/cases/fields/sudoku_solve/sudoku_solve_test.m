puzzle = mod(3*(0:8)' + floor((0:8)'/3) + (0:8), 9) + 1;
puzzle(mod((1:81).^2, 11) < 5) = 0;
[grid, guesses] = sudoku_solve(puzzle);
disp(num2str(grid)); fprintf('%d\n', guesses);
