function area = cumtrapz(varargin)
% Integrate cumulatively by the trapezoidal rule.
[pieces, dim, n] = m2c.trapezoids(varargin{:});
area = m2c.window(cumsum(pieces, dim), dim, 0:n - 1, 0);
end
