function w = cosinewindow(name, terms, n, varargin)
% A window that is a sum of three cosines.
given = m2c.flags(name, {'symmetric', 'periodic'}, varargin{:});
t = m2c.windowaxis(n + (given.periodic && n > 1));
t = t(1:n, :);
w = terms(1) + terms(2) * cospi(t) + terms(3) * cospi(2 * t);
end
