function area = trapz(varargin)
% Integrate by the trapezoidal rule.
[pieces, dim] = m2c.trapezoids(varargin{:});
area = sum(pieces, dim);
end
