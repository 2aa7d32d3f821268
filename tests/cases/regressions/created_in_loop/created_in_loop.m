function [v, s, c, lengths] = created_in_loop(n)
% Each variable is created by an assignment to a part of it, on the first trip.
lengths = zeros(1, n);
for k = 1:n
    v(100) = k;
    s.a(100) = 2 * k;
    c{2}(100) = 3 * k;
end
for k = 1:n
    w(2) = k;
    lengths(k) = numel(w);
    w(40) = k;
end
end
