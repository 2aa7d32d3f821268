function w = sliding(name, x, k, varargin)
% Read the arguments of a moving statistic. K is a length, or [before, after].
endpoints = 'shrink';
if numel(varargin) > 1 && strcmpi(varargin{end - 1}, 'Endpoints')
    endpoints = varargin{end};
    varargin = varargin(1:end - 2);
end
[w.given, dims] = m2c.flags(name, m2c.nanflags(), varargin{:});
w.dim = m2c.dimension(x, dims, 1);
[w.lines, w.size] = m2c.columns(x, w.dim);
k = double(k);
if numel(k) == 1
    [w.before, w.after] = deal(floor(k / 2), ceil(k / 2) - 1);
else
    [w.before, w.after] = deal(floor(k(1)), floor(k(2)));
end
if w.before < 0 || w.after < 0 || ~isfinite(w.before + w.after)
    error('The length of a sliding window must be positive and finite.');
end
w.centres = (1:size(w.lines, 1))';
w.shrink = strcmpi(endpoints, 'shrink');
w.discard = false;
w.padding = endpoints;
if m2c.istext(endpoints)
    ends = m2c.flags(name, {'shrink', 'discard', 'fill'}, endpoints);
    w.discard = ends.discard;
    if ends.discard
        w.centres = (w.before + 1:size(w.lines, 1) - w.after)';
    end
    w.padding = m2c.select(isfloat(x), NaN, 0);
end
end
