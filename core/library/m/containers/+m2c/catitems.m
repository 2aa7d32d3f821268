function y = catitems(dim, c, plain)
% cat(dim, c{:}) for a cell array of run-time size. PLAIN says that it holds arrays of one class, which are copied once.
y = [];
if plain && ~isempty(c)
    x = c{1};
    flat = reshape(x([]), 1, 0);
    rank = max(ndims(x), dim);
    order = [1:dim - 1, dim + 1:rank, dim];
    across = zeros(1, rank - 1);
    total = 0;
    for k = 1:numel(c)
        x = permute(c{k}, order);
        if ~isempty(x)
            if total > 0 && any(size(x, 1:rank - 1) ~= across)
                error('MATLAB:catenate:dimensionMismatch', 'The arrays being concatenated differ in size.');
            end
            across = size(x, 1:rank - 1);
            total = total + size(x, rank);
            flat(end + 1:end + numel(x)) = x(:);
        end
    end
    if total > 0
        y = ipermute(reshape(flat, [across, total]), order);
        return
    end
end
for k = 1:numel(c)
    y = cat(dim, y, c{k});
end
end
