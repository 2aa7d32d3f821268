function [counts, xedges, yedges, xbin, ybin] = histcounts2(x, y, varargin)
% Count pairs of values in bins given by their edges or number.
[bins, rest] = m2c.leading(varargin{:});
options = m2c.options('histcounts2', struct('XBinLimits', [], 'YBinLimits', [], 'Normalization', 'count'), rest{:});
if isempty(bins)
    error('histcounts2 needs the number of bins or their edges.');
end
if numel(bins) == 1
    bins = {bins{1}(1), bins{1}(end)};
end
xedges = m2c.binedges(x, bins{1}, [], options.XBinLimits, 'auto');
yedges = m2c.binedges(y, bins{2}, [], options.YBinLimits, 'auto');
xbin = m2c.binof(x, xedges);
ybin = m2c.binof(y, yedges) .* (xbin > 0);
xbin = xbin .* (ybin > 0);
sz = [numel(xedges), numel(yedges)] - 1;
counts = reshape(m2c.tally(xbin + max(ybin - 1, 0) * sz(1), prod(sz)), sz);
counts = m2c.normalised(counts, numel(x), diff(xedges, 1, 2)' .* diff(yedges, 1, 2), options.Normalization);
end
