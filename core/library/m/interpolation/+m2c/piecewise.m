function result = piecewise(method, x, y, xq)
% The body of spline, pchip and makima, whose Y has one column for each point.
v = m2c.samples(y.');
if strcmp(method, 'spline') && size(v, 1) == numel(x) + 2
    ends = v([1; end], :);
    [x, v] = m2c.ascending(x, v(2:end - 1, :));
    d = m2c.slopes(x, v, method, ends);
else
    [x, v] = m2c.ascending(x, v);
    d = m2c.slopes(x, v, method);
end
h = diff(x, 1, 1);
chord = diff(v, 1, 1) ./ h;
left = d(1:end - 1, :);
right = d(2:end, :);
coefs = cat(3, (left + right - 2 * chord) ./ h .^ 2, (3 * chord - 2 * left - right) ./ h, left, v(1:end - 1, :));
result = mkpp(x, pagetranspose(coefs), size(v, 2));
if nargin > 3
    result = ppval(result, xq);
end
end
