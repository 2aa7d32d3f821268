function c = mat2cell(x, varargin)
% Cut an array into a cell of blocks with the given lengths along each dimension.
lengths = varargin;
for dim = coder.unroll(nargin:ndims(x))
    lengths{dim} = size(x, dim);
end
c = cell(cellfun(@numel, lengths));
[block, subscripts] = deal(cell(size(lengths)));
for k = coder.unroll(1:numel(c))
    [block{:}] = ind2sub(size(c), k);
    for dim = coder.unroll(1:numel(lengths))
        if sum(lengths{dim}) ~= size(x, dim)
            error('The lengths for dimension %g do not add up to its size.', dim);
        end
        subscripts{dim} = sum(lengths{dim}(1:block{dim} - 1)) + (1:lengths{dim}(block{dim}));
    end
    c{k} = x(subscripts{:});
end
end
