function [slope, n, field] = vectorfield(varargin)
% Read optional meshgrid coordinates and N components. SLOPE(C, K) differentiates component C along coordinate K.
n = 2 + (mod(nargin, 3) == 0);
field = varargin(end - n + 1:end);
spacing = {1, 1, 1};
dims = [2, 1, 3];
for k = coder.unroll(1:nargin - n)
    grid = varargin{k};
    sz = size(field{1});
    spacing{k} = grid(1 + (0:sz(dims(k)) - 1) * m2c.select(isvector(grid), 1, prod(sz(1:dims(k) - 1))));
end
slope = @(component, k) m2c.derivative(field{component}, dims(k), spacing{k});
end
