function c = num2cell(x, dims)
% A cell with each element of an array, or each slice along the given dimensions.
if nargin == 1
    c = cell(size(x));
    for k = coder.unroll(1:numel(x))
        c{k} = x(k);
    end
else
    lengths = cell(1, ndims(x));
    for k = coder.unroll(1:ndims(x))
        if any(dims == k)
            lengths{k} = size(x, k);
        else
            lengths{k} = ones(1, size(x, k));
        end
    end
    c = mat2cell(x, lengths{:});
end
end
