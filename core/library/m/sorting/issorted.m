function tf = issorted(x, varargin)
% Whether the elements along a dimension are in order.
directions = {'ascend', 'descend', 'monotonic', 'strictascend', 'strictdescend', 'strictmonotonic', 'rows'};
[given, dims] = m2c.flags('issorted', directions, varargin{:});
if given.rows
    tf = issortedrows(x);
    return
end
dim = m2c.dimension(x, dims, 1);
a = m2c.take(x, dim, 1:size(x, dim) - 1);
b = m2c.take(x, dim, 2:size(x, dim));
if given.strictascend || given.strictdescend || given.strictmonotonic
    up = all(a < b, dim);
    down = all(a > b, dim);
else
    up = all(a <= b | isnan(b), dim);
    down = all(a >= b | isnan(a), dim);
end
if given.descend || given.strictdescend
    tf = all(down(:));
elseif given.monotonic || given.strictmonotonic
    tf = all(up(:) | down(:));
else
    tf = all(up(:));
end
end
