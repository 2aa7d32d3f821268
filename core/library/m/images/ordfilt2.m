function y = ordfilt2(x, order, domain, varargin)
% The value of a given rank among the neighbours that a mask picks, padded with 'zeros' or 'symmetric'.
given = m2c.flags('ordfilt2', {'zeros', 'symmetric'}, varargin{:});
if ~ismatrix(x)
    error('ordfilt2 and medfilt2 need a matrix: filter each plane.');
end
if given.symmetric
    padded = m2c.bordered(x, size(domain), 'symmetric', false);
else
    padded = m2c.bordered(x, size(domain), 0, false);
end
[down, across] = find(domain);
if order < 1 || order > numel(down)
    error('The rank must be from 1 to %g.', numel(down));
end
origin = (1:size(x, 1))' + (0:size(x, 2) - 1) * size(padded, 1);
offsets = down(:) - 1 + (across(:) - 1) * size(padded, 1);
if coder.target('MATLAB') || numel(domain) > 81
    sorted = sort(m2c.gather(padded, origin + reshape(offsets, 1, 1, numel(offsets))), 3);
    y = sorted(:, :, order);
elseif m2c.isconstant(domain) && m2c.isconstant(order)
    y = by_network(padded, size(x), down, across, order);
else
    y = arrayfun(@(at) by_counting(padded, at, offsets, order), origin);
end
end

function y = by_network(padded, sz, down, across, order)
% The exchanges that the wanted rank does not depend on are never compiled.
y = m2c.fill(m2c.like(0, padded), sz);
coder.unroll(false);
for c = 1:sz(2)
    coder.unroll(false);
    for r = 1:sz(1)
        values = cell(1, numel(down));
        for k = coder.unroll(1:numel(down))
            values{k} = padded(r + down(k) - 1, c + across(k) - 1);
        end
        values = m2c.network(values);
        y(r, c) = values{order};
    end
end
end

function y = by_counting(padded, origin, offsets, order)
% A small window needs no sort and no memory: a value has the rank when fewer than ORDER values precede it, and at
% least ORDER do not follow it. NaN is last, as in a sort.
y = padded(origin);
for a = 1:numel(offsets)
    value = padded(origin + offsets(a));
    [before, after] = deal(0);
    for b = 1:numel(offsets)
        other = padded(origin + offsets(b));
        before = before + (other < value | (isnan(value) & ~isnan(other)));
        after = after + (other > value | (isnan(other) & ~isnan(value)));
    end
    y = m2c.select(before < order & order <= numel(offsets) - after, value, y);
end
end
