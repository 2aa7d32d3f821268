function Y = attention(Q, K, V)
%ATTENTION Softmax attention, with a token in each row.
S = Q * K' / sqrt(size(Q, 2));
E = exp(S - max(S, [], 2));
Y = (E ./ sum(E, 2)) * V;
end
