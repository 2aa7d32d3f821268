function [counts, edges, bin] = histcounts(x, varargin)
% Count values in bins given by their edges, number or width, or chosen from the data.
[bins, rest] = m2c.leading(varargin{:});
defaults = struct('BinEdges', [], 'NumBins', [], 'BinWidth', [], 'BinLimits', [], 'BinMethod', 'auto', ...
    'Normalization', 'count');
options = m2c.options('histcounts', defaults, rest{:});
bins = m2c.argument(bins, 1, [options.BinEdges, options.NumBins]);
edges = m2c.binedges(x, bins, options.BinWidth, options.BinLimits, options.BinMethod);
bin = m2c.binof(x, edges);
counts = m2c.normalised(m2c.row(m2c.tally(bin, numel(edges) - 1)), numel(x), diff(edges, 1, 2), options.Normalization);
end
