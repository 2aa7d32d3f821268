function w = triang(n)
% The triangular window without zero ends.
w = 1 - abs(1 - n:2:n - 1)' / (n + mod(n, 2));
end
