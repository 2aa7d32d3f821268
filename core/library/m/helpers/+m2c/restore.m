function y = restore(y, sz, dim)
% Undo m2c.along; the length along DIM may have changed.
y = reshape(y, m2c.resized(sz, dim, size(y, 2)));
end
