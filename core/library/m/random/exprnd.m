function x = exprnd(mu, varargin)
% Random numbers from an exponential distribution with a given mean.
x = -mu .* log(rand(m2c.drawsize(mu, varargin{:})));
end
