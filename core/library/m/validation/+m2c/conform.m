function x = conform(x, className, sz, spelt)
% Convert an argument to the class and size that an arguments block declares. NaN in SZ stands for any extent.
if ~isempty(className) && ~isa(x, className) && ~strcmp(className, 'gpuArray')
    isText = any(strcmp(className, {'char', 'string'})) && m2c.istext(x);
    if isText || is_array_class(className) && is_array_class(class(x))
        x = feval(className, x);
    else
        error('MATLAB:validation:UnableToConvert', 'it must be %s, not %s', className, class(x));
    end
end
if isempty(sz)
    return
end
free = isnan(sz);
if m2c.known(isscalar(x))
    x = repmat(x, m2c.select(free, 1, sz));
elseif numel(sz) == 2 && nnz(sz == 1) == 1
    % A row may stand for a column, and the other way round.
    require(isvector(x) || m2c.isnull(x), x, spelt);
    x = reshape(x, m2c.select(sz == 1, 1, numel(x)));
end
for dim = coder.unroll(1:max(numel(sz), ndims(x)))
    if dim > numel(sz)
        require(size(x, dim) == 1, x, spelt);
    elseif ~free(dim)
        require(size(x, dim) == sz(dim), x, spelt);
    end
end
end

function require(fits, x, spelt)
assert(fits, 'MATLAB:validation:IncompatibleSize', 'it must be of size (%s), not %gx%g', spelt, size(x, 1), size(x, 2));
end

function tf = is_array_class(name)
tf = any(strcmp(name, {'double', 'single', 'logical', 'char', 'int8', 'int16', 'int32', 'int64', ...
    'uint8', 'uint16', 'uint32', 'uint64'}));
end
