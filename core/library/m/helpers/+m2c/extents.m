function sz = extents(sz)
% A size vector as a row of doubles. Compiled code must know its length.
sz = double(reshape(sz, 1, numel(sz)));
end
