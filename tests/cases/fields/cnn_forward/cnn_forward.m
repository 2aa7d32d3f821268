function [prob, label] = cnn_forward(images, net) %#codegen
% Convolution, batch normalisation, ReLU, max pooling and a dense softmax layer.
x = single(images) / 255;
for l = 1:numel(net.conv)
    x = pool(max(normalise(convolve(x, net.conv{l})), 0));
end
z = net.W * reshape(x, [], size(x, 4)) + net.b;
prob = exp(z - max(z));
prob = prob ./ sum(prob);
[~, label] = max(prob);
end

function y = convolve(x, K)
[h, w, cin, n] = size(x);
y = zeros(h, w, size(K, 4), n, 'like', x);
for b = 1:n
    for o = 1:size(K, 4)
        for c = 1:cin
            y(:, :, o, b) = y(:, :, o, b) + conv2(x(:, :, c, b), rot90(K(:, :, c, o), 2), 'same');
        end
    end
end
end

function y = normalise(x)
flat = reshape(permute(x, [1 2 4 3]), [], size(x, 3));
y = (x - shiftdim(mean(flat), -1)) ./ shiftdim(sqrt(var(flat, 1) + 1e-5), -1);
end

function y = pool(x)
s = size(x);
y = reshape(max(max(reshape(x, 2, s(1)/2, 2, s(2)/2, []), [], 1), [], 3), [s(1:2)/2, s(3:end)]);
end
