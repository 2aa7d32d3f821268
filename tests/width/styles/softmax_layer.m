function Y = softmax_layer(X, gain, bias)
%SOFTMAX_LAYER Layer normalisation and a softmax, with a sample in each column.
Y = (X - mean(X)) ./ sqrt(var(X, 1) + 1e-5) .* gain + bias;
E = exp(Y - max(Y));
Y = E ./ sum(E);
end
