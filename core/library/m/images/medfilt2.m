function y = medfilt2(x, varargin)
% The median over a 3-by-3 or given window, padded with 'zeros' or 'symmetric'.
[data, rest] = m2c.leading(varargin{:});
domain = true(m2c.argument(data, 1, 3));
n = numel(domain);
y = ordfilt2(x, ceil(n / 2), domain, rest{:});
if mod(n, 2) == 0
    y = m2c.like((double(y) + double(ordfilt2(x, n / 2 + 1, domain, rest{:}))) / 2, x);
end
end
