function t = windowaxis(n)
% A column of N points from -1 to 1; 0 when N is 1.
t = (1 - n:2:n - 1)' / max(n - 1, 1);
end
