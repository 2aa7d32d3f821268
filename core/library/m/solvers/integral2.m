function volume = integral2(f, left, right, low, high, varargin)
% The integral of a vectorised function over a plane region. The limits of y may be functions of x.
inner = @(x) integral(@(y) f(x + zeros(size(y)), y), limit(low, x), limit(high, x), varargin{:});
volume = integral(@(x) arrayfun(inner, x), left, right, varargin{:});
end

function y = limit(given, x)
if isa(given, 'function_handle')
    y = given(x);
else
    y = given;
end
end
