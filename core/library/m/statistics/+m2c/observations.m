function x = observations(complete, x, y)
% A matrix with a column for each variable; only its rows without NaN when COMPLETE.
if nargin > 2
    if numel(x) ~= numel(y)
        error('The two variables have %g and %g observations.', numel(x), numel(y));
    end
    x = [x(:), y(:)];
elseif isrow(x) || m2c.isnull(x)
    x = x(:);
end
x = m2c.tofloat(x);
if complete
    x = x(~any(isnan(x), 2), :);
end
end
