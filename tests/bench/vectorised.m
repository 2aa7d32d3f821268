function programs = vectorised()
% Programs that spend their time in operations on whole arrays.
u = noise(1000, 1000);
programs.escape_time = @() escape_time(complex(3 * u - 2, u' - 0.5));
programs.diffusion = @() diffusion(u);
programs.option_prices = @() option_prices(50 + 100 * u, 0.25 + u');
programs.clustering = @() clustering(reshape(u, [], 10));
programs.gradients = @() gradients(u(1:256, 1:256));
programs.image_levels = @() image_levels(uint8(255 * cat(3, u, u', u .* u)));
programs.masks_and_gathers = @() masks_and_gathers(u);
programs.ranks = @() ranks(u);
programs.spectra = @() spectra(complex(u, u'));
end

function result = escape_time(c)
count = ones(size(c));
z = c;
for n = 1:60
    z = z .* z + c;
    count = count + (abs(z) <= 2);
end
result = sum(count(:));
end

function result = diffusion(u)
for t = 1:60
    u(2:end-1, 2:end-1) = u(2:end-1, 2:end-1) + 0.2 * (u(1:end-2, 2:end-1) + u(3:end, 2:end-1) ...
        + u(2:end-1, 1:end-2) + u(2:end-1, 3:end) - 4 * u(2:end-1, 2:end-1));
end
result = u(500, 500);
end

function result = option_prices(spot, years)
result = 0;
for strike = 80:5:120
    spread = 0.25 * sqrt(years);
    d = (log(spot / strike) + 0.06 * years) ./ spread;
    call = spot .* erfc(-d / sqrt(2)) - strike * exp(-0.03 * years) .* erfc((spread - d) / sqrt(2));
    result = result + mean(call(:)) / 2;
end
end

function result = clustering(X)
centres = X(1:32, :);
for pass = 1:10
    [~, labels] = min(sum(X .^ 2, 2) - 2 * X * centres' + sum(centres .^ 2, 2)', [], 2);
    for j = 1:size(centres, 1)
        centres(j, :) = mean(X(labels == j, :), 1);
    end
end
result = sum(centres(:));
end

function result = gradients(r)
x = zeros(size(r));
p = r;
rho = r(:)' * r(:);
for k = 1:1000
    q = conv2(p, [0 -1 0; -1 4.001 -1; 0 -1 0], 'same');
    alpha = rho / (p(:)' * q(:));
    x = x + alpha * p;
    r = r - alpha * q;
    previous = rho;
    rho = r(:)' * r(:);
    p = r + (rho / previous) * p;
end
result = x(128, 128);
end

function result = image_levels(picture)
for k = 1:5
    I = double(picture) / 255;
    veil = 0.3 * conv2(min(I, [], 3), ones(3) / 9, 'same');
    restored = 255 * max(I - veil, 0) ./ (1 - veil);
    gray = round(0.299 * restored(:, :, 1) + 0.587 * restored(:, :, 2) + 0.114 * restored(:, :, 3));
    counts = accumarray(gray(:) + 1, 1, [256 1]);
    picture = uint8(restored) + 1;
end
result = (0:255) * counts;
end

function result = masks_and_gathers(u)
for k = 1:15
    large = u > 0.5 & u < 0.9;
    u(large) = u(large) - 0.25;
    u = max(u, u(ceil(u * numel(u))) .^ 2);
end
result = sum(u(:));
end

function result = ranks(u)
[sorted, order] = sort(u(:));
running = cumsum(sort(u, 2), 1);
result = sorted(1000) + order(1000) + running(end);
end

function result = spectra(z)
for k = 1:10
    z = ifft(fft(z) .* exp(1i * (1:size(z, 1))'));
end
result = sum(abs(z(:)));
end
