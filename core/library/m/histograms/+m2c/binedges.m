function edges = binedges(x, bins, width, limits, method)
% A row of edges from BINS (edges, a count or []), else from a WIDTH, else from a rule. LIMITS may fix the ends.
if ~m2c.known(numel(bins) <= 1)
    if numel(bins) < 2
        error('A histogram needs at least two edges.');
    end
    edges = m2c.row(bins);
    return
end
data = m2c.select(isfinite(x(:)), double(x(:)), NaN);
if ~m2c.omitted(limits)
    data = m2c.select(data >= limits(1) & data <= limits(2), data, NaN);
end
span = double(m2c.argument({limits}, 1, [min([NaN; data]), max([NaN; data])]));
span = m2c.select(isnan(span), 0.5, span);
if isempty(bins) && isempty(width)
    edges = by_rule(data, span, ~m2c.omitted(limits), method);
elseif isempty(bins)
    edges = by_width(span, ~m2c.omitted(limits), double(width), 0);
elseif m2c.omitted(limits)
    edges = by_count(span, double(bins));
else
    edges = linspace(span(1), span(2), bins + 1);
end
edges = m2c.cast(edges, m2c.floatclass(x));
end

function edges = by_width(span, fixed, width, offset)
left = width * floor((span(1) - offset) / width) + offset;
if fixed && offset == 0
    left = span(1);
end
edges = left + width * (0:max(ceil((span(2) - left) / width), 1));
if fixed
    edges = clip(edges, span(1), span(2));
end
end

function edges = by_count(span, count)
% The left edge and the width are the roundest numbers with which COUNT bins just cover the span.
if span(1) == span(2)
    left = floor(2 * (span(1) - count / 4)) / 2;
    width = 0.5 + 0.5 * (count == 1);
else
    width = round_to((span(2) - span(1)) / count, (span(2) - span(1)) / count, @floor);
    left = width * floor(span(1) / width);
    reach = span(2) - left;
    width = round_to(reach / count, reach / max(count - 1, 0.5) - reach / count, @ceil);
end
edges = [left + width * (0:count - 1), max(left + width * count, span(2))];
end

function y = round_to(x, precision, direction)
unit = 10 ^ floor(log10(precision));
y = unit * direction(x / unit);
end

function edges = by_rule(data, span, fixed, method)
rule = m2c.flags('histcounts', {'auto', 'integers', 'scott', 'fd', 'sturges', 'sqrt'}, method);
n = max(sum(~isnan(data)), 1);
extent = span(2) - span(1);
if rule.integers || extent == 0 || (rule.auto && extent <= 50 && ~any(mod(data, 1) > 0))
    edges = by_width(span, fixed, 1, 0.5);
    return
end
if rule.fd
    width = 2 * max(iqr(data), extent / 10) / n ^ (1 / 3);
elseif rule.sturges
    width = extent / ceil(1 + log2(n));
elseif rule.sqrt
    width = extent / ceil(sqrt(n));
else
    width = 3.5 * nanstd(data) / n ^ (1 / 3);
end
if fixed
    edges = linspace(span(1), span(2), max(ceil(extent / width), 1) + 1);
else
    unit = 10 ^ floor(log10(width));
    choices = [1, 2, 3, 5, 10];
    edges = by_width(span, false, unit * choices(1 + sum(width / unit >= [1.5, 2.5, 4, 7.5])), 0);
end
end
