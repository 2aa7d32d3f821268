function [out, bits, quality] = jpeg_blocks(img, scale) %#codegen
% Quantise 8x8 cosine blocks and estimate the entropy-coded size.
[k, n] = ndgrid(0:7);
T = sqrt((2 - (k == 0))/8) .* cos((2*n + 1).*k*pi/16);
Q = round(scale * (8 + 4*(k + n) + k.*n)) + 0.3;
[h, w] = size(img);
padded = double(img([1:h, h*ones(1, mod(-h, 8))], [1:w, w*ones(1, mod(-w, 8))])) - 128;
coef = zeros(size(padded), 'int16');
for r = 1:8:size(padded, 1)
    for c = 1:8:size(padded, 2)
        rows = r:r+7; cols = c:c+7;
        coef(rows, cols) = round(T * padded(rows, cols) * T' ./ Q);
        padded(rows, cols) = T' * (double(coef(rows, cols)) .* Q) * T;
    end
end
out = uint8(padded(1:h, 1:w) + 128);
[~, ~, symbol] = unique(coef);
p = accumarray(symbol(:), 1) / numel(coef);
bits = -numel(coef) * sum(p .* log2(p));
quality = 20*log10(255 / sqrt(mean((double(out(:)) - double(img(:))).^2)));
end
