function y = accumarray(subs, values, varargin)
% Build an array by combining the values that share a subscript.
[index, sz] = positions(subs, varargin{:});
if numel(values) ~= 1 && numel(values) ~= numel(index)
    error('accumarray has %g subscripts but %g values.', numel(index), numel(values));
end
if nargin > 5 && varargin{4}
    error('accumarray cannot make a sparse result.');
end
combine = m2c.argument(varargin, 2, @sum);
values = values(:);
name = func2str(combine);
switch name
    case {'sum', '@sum'}
        y = m2c.accumulate('sum', zeros(sz, 'like', m2c.summable(values)), index, m2c.summable(values));
        if nargin < 5
            return
        end
    case {'max', '@max', 'min', '@min'}
        % Any one of a group's values is a valid start for it.
        start = zeros(sz, 'like', values);
        start(index) = values;
        y = m2c.accumulate(name(end - 2:end), start, index, values);
    case {'mean', '@mean'}
        y = accumarray(subs, m2c.tofloat(values), sz) ./ m2c.max(counts(index, sz), 1);
    case {'numel', '@numel', 'length', '@length'}
        y = counts(index, sz);
    otherwise
        y = each_group(combine, index, m2c.expand(values, index), sz);
end
if nargin > 4 && ~m2c.omitted(varargin{3}) && ~iscell(y)
    y = m2c.select(counts(index, sz) == 0, varargin{3}, y);
end
end

function [index, sz] = positions(subs, varargin)
if iscell(subs)
    columns = subs;
elseif m2c.known(size(subs, 2) == 0)
    columns = {subs(:)};
elseif m2c.isconstant(size(subs, 2))
    columns = cell(1, size(subs, 2));
    for k = coder.unroll(1:numel(columns))
        columns{k} = subs(:, k);
    end
else
    columns = open_columns(subs, m2c.argument(varargin, 1, [2, 2]));
end
if nargin > 1 && ~m2c.omitted(varargin{1})
    sz = m2c.padsize(double(m2c.row(varargin{1})), 2);
else
    sz = ones(1, max(numel(columns), 2));
    for k = coder.unroll(1:numel(columns))
        unused = k > 1 && ~iscell(subs) && k > size(subs, 2);
        sz(k) = max([unused; double(columns{k}(:))]);
    end
end
if numel(columns) == 1
    index = double(columns{1});
else
    index = sub2ind(sz, columns{:});
end
index = index(:);
end

function columns = open_columns(subs, sz)
% The number of columns is known only at run time, so the rank of the result comes from its size SZ.
given = size(subs, 2);
if given > numel(sz)
    error('accumarray has %g columns of subscripts: give the size of the result too.', given);
end
subs = reshape(subs, size(subs, 1) * (given > 0), given);
columns = cell(1, numel(sz));
for k = coder.unroll(1:numel(sz))
    % One column of subscripts runs along a result that is a row.
    source = k - (given == 1 && sz(1) == 1);
    columns{k} = m2c.window(double(subs), 2, source, 1);
end
end

function n = counts(index, sz)
n = m2c.accumulate('sum', zeros(sz), index, 1);
end

function y = each_group(combine, index, values, sz)
[index, order] = sort(index);
values = values(order);
last = m2c.find(diff([index; Inf], 1, 1));
first = [1; last + 1];
% One call tells the class of the result.
sample = combine(values(1:min(1, end)));
if iscell(sample)
    y = cell(sz);
    results = cell(size(last));
else
    y = zeros(sz, 'like', sample);
    results = zeros(size(last), 'like', sample);
end
% With a place of its own for each result, the groups are seen to be independent.
for g = 1:numel(last)
    results(g) = combine(values(first(g):last(g)));
end
y(index(last)) = results;
end
