function y = squeeze(x)
% Remove dimensions of length 1.
if ndims(x) == 2
    y = x;
    return
end
sz = size(x);
% Known ones go at compile time, which lowers the rank; the others are closed up at run time.
kept = zeros(1, 0);
for k = coder.unroll(1:numel(sz))
    if ~m2c.known(sz(k) == 1)
        kept = [kept, sz(k)];
    end
end
kept = m2c.padsize(kept, 2);
for k = coder.unroll(numel(kept) - 1:-1:1)
    kept = m2c.select(kept(k) == 1, [kept(1:k - 1), kept(k + 1:end), 1], kept);
end
y = reshape(x, m2c.select(ismatrix(x), m2c.padsize(sz(1:2), numel(kept)), kept));
end
