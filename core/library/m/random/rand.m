function x = rand(varargin)
% Uniform random numbers between 0 and 1.
if nargin == 0
    x = m2c.rand([1, 1]);
elseif ~m2c.seeds(varargin{:})
    [u, prototype] = m2c.uniform('rand', varargin{:});
    x = m2c.like(u, prototype);
    % Rounding to single must not reach 1.
    if isa(x, 'single')
        x = m2c.min(x, 1 - eps('single') / 2);
    end
end
end
