function [grid, guesses] = sudoku_solve(grid) %#codegen
% Constraint propagation with an explicit stack for backtracking.
stack = zeros(9, 9, 81); top = 0; guesses = 0;
while any(grid(:) == 0)
    options = false(9, 9, 9);
    for r = 1:9
        for c = 1:9
            if grid(r, c) == 0
                box = grid(3*ceil(r/3) - (0:2), 3*ceil(c/3) - (0:2));
                seen = [grid(r, :), grid(:, c)', box(:)'];
                options(r, c, :) = ~any(seen(:) == 1:9);
            end
        end
    end
    counts = sum(options, 3);
    counts(grid > 0) = Inf;
    [fewest, at] = min(counts(:));
    if fewest == 0
        if top == 0, error('The puzzle has no solution.'); end
        grid = stack(:, :, top); top = top - 1;
        continue
    end
    [r, c] = ind2sub([9 9], at);
    digits = find(options(r, c, :))';
    for d = digits(2:end)
        top = top + 1; guesses = guesses + 1;
        stack(:, :, top) = grid;
        stack(r, c, top) = d;
    end
    grid(r, c) = digits(1);
end
end
