function [x, y, z] = sphere(n)
% The corners of N by N facets of the unit sphere.
if nargin < 1
    n = 20;
end
turns = (-n:2:n) / n;
x = cospi(turns' / 2) .* cospi(turns);
y = cospi(turns' / 2) .* sinpi(turns);
z = repmat(sinpi(turns' / 2), 1, n + 1);
end
