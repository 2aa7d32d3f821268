function [s, centre] = std(x, varargin)
% The standard deviation along a dimension, with the weights of var.
[v, centre] = var(x, varargin{:});
s = sqrt(v);
end
