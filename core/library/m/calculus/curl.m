function varargout = curl(varargin)
% The curl of a vector field in two or three dimensions, then its angular velocity.
[slope, n, field] = m2c.vectorfield(varargin{:});
z = slope(2, 1) - slope(1, 2);
if n == 2
    varargout = {z, z / 2};
else
    x = slope(3, 2) - slope(2, 3);
    y = slope(1, 3) - slope(3, 1);
    speed = sqrt(field{1} .^ 2 + field{2} .^ 2 + field{3} .^ 2);
    varargout = {x, y, z, (x .* field{1} + y .* field{2} + z .* field{3}) ./ (2 * speed)};
end
if nargout < 2
    varargout = varargout(end);
end
end
