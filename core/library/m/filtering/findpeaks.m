function [heights, at] = findpeaks(x, varargin)
% The local maxima of a vector and their positions.
defaults = struct('MinPeakHeight', -Inf, 'MinPeakDistance', 0, 'NPeaks', Inf, 'SortStr', 'none');
options = m2c.options('findpeaks', defaults, varargin{:});
order = m2c.flags('findpeaks', {'none', 'ascend', 'descend'}, options.SortStr);
v = x(:);
% Of a flat top, the first element counts.
changes = m2c.find(v ~= [NaN; v(1:end - 1, :)]);
at = m2c.gather(changes, m2c.find(islocalmax(m2c.gather(v, changes), 1)));
at = at(m2c.gather(v, at) > options.MinPeakHeight, :);
if ~m2c.known(options.MinPeakDistance == 0)
    at = spaced(at, m2c.gather(v, at), options.MinPeakDistance);
end
if ~order.none
    [~, rank] = sort(m2c.gather(v, at), 1, options.SortStr);
    at = at(rank, :);
end
at = m2c.orient(at(1:min(options.NPeaks, end), :), isrow(x));
heights = m2c.gather(x, at);
end

function at = spaced(at, heights, distance)
[~, tallest] = sort(heights, 1, 'descend');
kept = true(size(at));
for k = tallest'
    if kept(k)
        kept = kept & (abs(at - at(k)) > distance | at == at(k));
    end
end
at = at(kept, :);
end
