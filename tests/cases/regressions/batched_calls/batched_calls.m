function r = batched_calls(x, A, B, some, none)
% Loops whose library calls are joined into one, and loops whose calls must stay apart.
spectra = complex(zeros(size(x)));
energy = 0;
for k = 1:size(x, 2)
    peak = max(x(:, k));
    z = fft(x(:, k) + k);
    spectra(:, k) = ifft(z .* x(:, 1)) / peak;
    energy = energy + sum(abs(z));
end
r.spectra = spectra;
r.energy = energy;

ranked = -ones(size(x));
for k = some:-1:2
    [s, order] = sort(x(:, k), 'descend');
    s(1) = k;
    ranked(:, k) = cumsum(s) + order;
end
for k = 1:none
    ranked(:, k) = sort(x(:, k));
end
r.ranked = ranked;

[both, left, right] = deal(zeros(40, 33, 6));
turned = zeros(36, 36, 6);
first = A(:, :, 1);
last = B(:, :, 6);
for k = 1:6
    both(:, :, k) = A(:, :, k) * B(:, :, k);
    left(:, :, k) = first * B(:, :, 7 - k);
    right(:, :, k) = A(:, :, k) * last;
    page = A(:, :, k);
    turned(:, :, k) = first' * page + page' * page;
end
[r.both, r.left, r.right, r.turned] = deal(both, left, right, turned);

inplace = x;
for k = 1:7
    inplace(:, k) = sort(inplace(:, k));
end
r.inplace = inplace;

chained = x;
for k = 2:7
    chained(:, k) = sort(chained(:, k) + chained(:, k - 1));
end
r.chained = chained;
end
