function area = quad(f, low, high, varargin)
% The integral of a vectorised function to an absolute tolerance, as integral gives it.
area = integral(f, low, high, 'AbsTol', m2c.argument(varargin, 1, 1e-6), 'RelTol', 0);
end
