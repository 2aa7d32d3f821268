function C = cov(x, varargin)
% The covariance matrix of the columns, or of two arrays; a last argument of 1 divides by N.
[given, data] = m2c.flags('cov', {'includenan', 'omitrows'}, varargin{:});
weight = 0;
if ~isempty(data) && m2c.known(numel(data{end}) == 1) && (numel(data) == 2 || ~m2c.known(numel(x) == 1))
    weight = data{end};
    data = data(1:end - 1);
    if weight ~= 0 && weight ~= 1
        error('The weight of cov is 0 or 1.');
    end
end
x = m2c.observations(given.omitrows, x, data{:});
n = size(x, 1);
x = x - mean(x, 1);
C = (x' * x) / (n - (weight == 0 && n > 1));
end
