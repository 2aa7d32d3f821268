function y = fft(x, inverse)
% The unscaled Fourier transform along dimension 2, in n log n steps for any length.
n = size(x, 2);
direction = 2 * inverse - 1;
if n < 2
    y = x;
elseif n / bitand(n, bitxor(n, n - 1)) < 128
    % What remains of N without its factors of two is small, so all its prime factors are.
    y = stockham(x, direction);
else
    y = bluestein(x, direction);
end
end

function x = stockham(x, direction)
% One pass for each prime factor. Every pass is a gather, and the last leaves the result in order.
n = size(x, 2);
k = 0:n - 1;
unity = m2c.like(half_turns(2 * direction * k / n), x);
span = 1;
radix = 2;
while span < n
    while mod(n / span, radix) ~= 0
        radix = radix + 1;
    end
    merged = span * radix;
    first = floor(k / merged) * span + mod(k, span) + 1;
    total = x(:, first, :);
    for q = 1:radix - 1
        total = total + x(:, first + q * (n / radix), :) .* unity(mod(q * k, merged) * (n / merged) + 1);
    end
    x = total;
    span = merged;
end
end

function y = bluestein(x, direction)
% The transform as a circular convolution with a chirp, whose length is a power of two.
[before, n, after] = size(x);
padded = m2c.ldexp(1, m2c.exponent(2 * n - 2));
chirp = m2c.like(half_turns(direction * double(mod(int64(0:n - 1) .^ 2, int64(2 * n))) / n), x);
signal = cat(2, x .* chirp, m2c.fill(m2c.like(0, x), [before, padded - n, after]));
response = conj([chirp, m2c.fill(m2c.like(0, x), [1, padded - 2 * n + 1]), chirp(n:-1:2)]);
y = stockham(stockham(signal, -1) .* stockham(response, -1), 1);
y = y(:, 1:n, :) .* chirp / padded;
end

function z = half_turns(t)
z = complex(cospi(t), sinpi(t));
end
