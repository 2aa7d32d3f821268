function x = normrnd(mu, sigma, varargin)
% Random numbers from a normal distribution.
x = mu + sigma .* randn(m2c.drawsize(mu + sigma, varargin{:}));
end
