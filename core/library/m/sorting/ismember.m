function [tf, at] = ismember(x, set, varargin)
% Which elements or rows are in a set, and the first place where each is.
given = m2c.flags('ismember', {'rows'}, varargin{:});
if iscell(x) && iscell(set) && m2c.known(numel(set) <= 32) && ~coder.target('MATLAB')
    at = zeros(size(x));
    for k = coder.unroll(numel(set):-1:1)
        at(strcmp(x, set{k})) = k;
    end
elseif iscell(x) || iscell(set) || isstring(x) || isstring(set)
    x = cellstr(x);
    set = cellstr(set);
    at = reshape(by_groups(x(:), set(:)), size(x));
elseif given.rows
    at = by_groups(x, set, 'rows');
elseif ~isreal(x) || ~isreal(set)
    at = reshape(by_groups(x(:), set(:)), size(x));
elseif isempty(set)
    at = zeros(size(x));
elseif m2c.known(numel(set) <= 16) || m2c.known(numel(x) == 1)
    [hit, at] = m2c.extreme('max', x(:) == m2c.row(set), 2);
    at = reshape(at .* hit, size(x));
else
    [sorted, order] = sort(set(:), 1);
    nearest = min(m2c.lookup(sorted, x, true) + 1, numel(set));
    at = m2c.gather(order, nearest) .* (m2c.gather(sorted, nearest) == x);
end
tf = at > 0;
end

function at = by_groups(x, set, varargin)
n = size(set, 1);
[~, first, group] = unique([set; x], varargin{:});
at = m2c.gather(first, group(n + 1:end, :));
at = at .* (at <= n);
end
