function y = normalised(counts, total, areas, kind)
% The counts of a histogram under one of its normalisations.
switch m2c.word(kind)
    case 'count'
        y = counts;
    case 'countdensity'
        y = counts ./ double(areas);
    case 'probability'
        y = counts / total;
    case 'percentage'
        y = 100 * counts / total;
    case 'pdf'
        y = counts ./ (total * double(areas));
    case 'cumcount'
        y = cumsum(cumsum(counts, 1), 2);
    case 'cdf'
        y = cumsum(cumsum(counts, 1), 2) / total;
    otherwise
        m2c.badoption('A histogram', kind);
end
end
