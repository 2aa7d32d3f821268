function y = smoothdata(x, varargin)
% Smooth by 'movmean', 'movmedian' or 'gaussian' over a window of a given length, leaving NaN out.
[dims, rest] = m2c.leading(varargin{:});
if numel(rest) ~= 2
    error('smoothdata needs a method and a window: write smoothdata(x, ''movmean'', 5).');
end
dim = m2c.dimension(x, dims, 1);
switch m2c.word(rest{1})
    case 'movmean'
        y = movmean(x, rest{2}, dim, 'omitnan');
    case 'movmedian'
        y = movmedian(m2c.tofloat(x), rest{2}, dim, 'omitnan');
    case 'gaussian'
        w = m2c.sliding('smoothdata', m2c.tofloat(x), rest{2}, dim, 'omitnan');
        offsets = -w.before:w.after;
        [windows, counted] = m2c.slid(w, offsets);
        weights = counted .* reshape(exp(-0.5 * (5 * offsets / sum(rest{2})) .^ 2), 1, 1, numel(offsets));
        y = m2c.uncolumns(sum(m2c.scaled(weights, windows), 3) ./ sum(weights, 3), w.size, w.dim);
    otherwise
        m2c.badoption('smoothdata', rest{1});
end
end
