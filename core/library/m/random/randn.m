function x = randn(varargin)
% Random numbers from the standard normal distribution.
if ~m2c.seeds(varargin{:})
    [u, prototype] = m2c.uniform('randn', varargin{:});
    x = m2c.like(-sqrt(2) * erfcinv(2 * u), prototype);
end
end
