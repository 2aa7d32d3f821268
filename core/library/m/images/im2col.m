function columns = im2col(x, block, varargin)
% One column for each 'sliding' or 'distinct' block of a matrix.
given = m2c.flags('im2col', {'sliding', 'distinct'}, varargin{:});
step = m2c.select(given.distinct, block, 1);
if given.distinct
    x = resize(x, ceil(size(x) ./ block) .* block);
end
within = (1:block(1))' + (0:block(2) - 1) * size(x, 1);
corners = (0:step(1):size(x, 1) - block(1))' + (0:step(2):size(x, 2) - block(2)) * size(x, 1);
columns = m2c.gather(x, within(:) + m2c.row(corners));
end
