function [x, sz] = along(x, dim)
% View X as [before, length, after] around dimension DIM; SZ is its size, for m2c.restore.
sz = size(x);
before = 1;
after = 1;
for k = coder.unroll(1:numel(sz))
    if k < dim
        before = before * sz(k);
    elseif k > dim
        after = after * sz(k);
    end
end
x = reshape(x, before, size(x, dim), after);
end
