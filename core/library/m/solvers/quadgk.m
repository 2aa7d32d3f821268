function area = quadgk(f, low, high, varargin)
% The integral of a vectorised function, as integral gives it.
area = integral(f, low, high, varargin{:});
end
