function [R, P] = corrcoef(x, varargin)
% The correlation matrix of the columns, or of two arrays, and its p-values.
[data, rest] = m2c.leading(varargin{:});
options = m2c.options('corrcoef', struct('Rows', 'all'), rest{:});
rows = m2c.flags('corrcoef', {'all', 'complete'}, options.Rows);
x = m2c.observations(rows.complete, x, data{:});
C = cov(x);
spread = sqrt(real(diag(C)));
R = C ./ spread ./ spread';
R = m2c.select(abs(R) > 1 | eye(size(R)), sign(R), R);
if nargout > 1
    P = m2c.select(logical(eye(size(R))), 1, betainc(1 - real(R) .^ 2, (size(x, 1) - 2) / 2, 0.5));
end
end
