function c = nchoosek(v, k)
% A binomial coefficient, or all the ways to choose K elements of a vector.
if numel(v) == 1
    if k < 0 || k > v || mod(k, 1) ~= 0 || mod(v, 1) ~= 0
        error('nchoosek needs integers with 0 <= K <= N.');
    end
    c = m2c.like(binomial(double(v), double(k)), v);
    return
end
n = numel(v);
k = double(k);
choices = zeros(binomial(n, k) * (k <= n), k);
choice = 1:k;
for row = 1:size(choices, 1)
    choices(row, :) = choice;
    last = max([0, (1:k) .* (choice < n - k + (1:k))]);
    if last > 0
        choice(last:k) = choice(last) + (1:k - last + 1);
    end
end
c = m2c.gather(v, choices);
end

function c = binomial(n, k)
c = 1;
for step = 1:min(k, n - k)
    % Dividing first keeps every partial result exact while it fits.
    common = gcd(m2c.select(c < flintmax, c, 1), step);
    c = (c / common) * ((n - step + 1) / (step / common));
end
c = round(c);
end
