function area = rectint(A, B)
% The area that each rectangle [x, y, width, height] of one list shares with each of another.
overlap = @(k) max(min(A(:, k) + A(:, k + 2), (B(:, k) + B(:, k + 2))') - max(A(:, k), B(:, k)'), 0);
area = overlap(1) .* overlap(2);
end
