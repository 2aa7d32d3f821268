function dim = stretchdim(x, n, args, k)
% As m2c.dimension, for a result of length N. A 1-by-1 would grow into a column, where compiled code has a row.
dim = m2c.dimension(x, args, k);
if ~m2c.known(dim == 1) && m2c.omitted(m2c.argument(args, k, [])) && numel(x) == 1 && n ~= 1
    error('mat2cuda:defaultDimension', ['A vector has one element, so MATLAB would work down its first dimension. ', ...
        'Name the dimension, or pass a column.']);
end
end
