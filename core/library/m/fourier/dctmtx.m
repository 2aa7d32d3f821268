function D = dctmtx(n)
% The matrix that applies dct to columns of length N.
k = (0:n - 1)';
D = sqrt((1 + (k > 0)) / n) .* cospi(k .* (1:2:2 * n) / (2 * n));
end
