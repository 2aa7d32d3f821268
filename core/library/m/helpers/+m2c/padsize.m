function sz = padsize(sz, rank)
% A size vector extended with ones to at least RANK entries.
if numel(sz) < rank
    sz = [sz, m2c.fill(1, [1, rank - numel(sz)])];
end
end
