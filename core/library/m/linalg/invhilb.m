function H = invhilb(n)
% The inverse of the Hilbert matrix, exact while its elements fit a double.
k = 1:n - 1;
r = round(cumprod([n, -(n - k) .* (n + k) ./ k .^ 2]));
H = r' .* r ./ ((1:n)' + (0:n - 1));
end
