function [u, x, spectrum, odd, order, counts, running, s, d] = everything(u, A, w)
%EVERYTHING Each kind of kernel and each CUDA library.
for step = 1:100
    u(2:end-1, 2:end-1) = 0.25 * (u(1:end-2, 2:end-1) + u(3:end, 2:end-1) + u(2:end-1, 1:end-2) + u(2:end-1, 3:end));
end

% A loop with an exit test stays in one persistent kernel.
x = u(:, 1:32);
while max(abs(x(:))) > 1e-3
    x = x - 0.5 * x / (1 + sum(x(:) .^ 2));
end

spectrum = abs(ifft(fft(single(u)') .* w));
odd = fft2(A);
[~, order] = sort(u(:));
counts = accumarray(min(max(floor(u(:)), 1), 64), 1, [64 1]);
running = cumsum(exp(sin(u)), 2);
s = svd((A * A') \ A);
d = eig(A + A');
end
