function y = mad(x, varargin)
% The mean absolute deviation, or the median absolute deviation when the flag is 1.
[x, dim] = m2c.plainreduction('mad', x, varargin{2:end});
if m2c.argument(varargin, 1, 0)
    y = median(abs(x - median(x, dim, 'omitnan')), dim, 'omitnan');
else
    y = nanmean(abs(x - nanmean(x, dim)), dim);
end
end
