function [y, index] = sorted(name, x, varargin)
% The body of sort.
[dims, words] = m2c.leading(varargin{:});
dim = m2c.dimension(x, dims, 1);
descend = false;
if mod(numel(words), 2) == 1
    given = m2c.flags(name, {'ascend', 'descend'}, words{1});
    descend = given.descend;
    words = words(2:end);
end
[lines, sz] = m2c.columns(x, dim);
if isempty(words) && ~iscell(x) && isreal(x)
    if nargout < 2
        y = m2c.uncolumns(m2c.sort(lines, descend), sz, dim);
        return
    end
    [y, index] = m2c.sort(lines, descend);
else
    index = by_keys(sort_keys(name, lines, descend, words{:}), descend);
    y = m2c.pick(lines, 1, index);
end
y = m2c.uncolumns(y, sz, dim);
index = m2c.uncolumns(index, sz, dim);
end

function keys = sort_keys(name, x, descend, varargin)
% Real arrays to sort by, the most significant first.
options = m2c.options(name, struct('ComparisonMethod', 'auto', 'MissingPlacement', 'auto'), varargin{:});
method = m2c.flags(name, {'auto', 'real', 'abs'}, options.ComparisonMethod);
missing = m2c.flags(name, {'auto', 'first', 'last'}, options.MissingPlacement);
if iscell(x)
    [~, ~, rank] = unique(x);
    keys = {reshape(rank, size(x))};
elseif method.abs || (method.auto && ~isreal(x))
    byValue = method.auto && m2c.widened(x);
    keys = {m2c.select(byValue, real(x), abs(x)), m2c.select(byValue, 0, angle(x))};
elseif isreal(x)
    keys = {x};
else
    keys = {real(x), imag(x)};
end
if ~missing.auto
    keys = [{isnan(x) == (missing.last ~= descend)}, keys];
end
end

function index = by_keys(keys, descend)
[~, index] = m2c.sort(keys{end}, descend);
for k = coder.unroll(numel(keys) - 1:-1:1)
    [~, step] = m2c.sort(m2c.pick(keys{k}, 1, index), descend);
    index = m2c.pick(index, 1, step);
end
end
