function y = stencilKernel(f, x, window, shape, varargin)
% Apply a function to every window of a matrix, padded with zeros.
if nargin < 4
    shape = 'full';
end
y = m2c.like(stencilfun(@(values) f(values, varargin{:}), x, window, 'Shape', shape), x);
end
