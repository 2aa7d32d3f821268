function H = hilb(n, varargin)
% The Hilbert matrix.
H = 1 ./ m2c.cast((1:n)' + (0:n - 1), m2c.argument(varargin, 1, 'double'));
end
