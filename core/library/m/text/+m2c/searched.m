function total = searched(name, measure, x, pattern, varargin)
% The sum of MEASURE(text, pattern) over the patterns, for each text.
options = m2c.options(name, struct('IgnoreCase', false), varargin{:});
if options.IgnoreCase
    x = lower(x);
    pattern = lower(pattern);
end
if ~iscell(x)
    x = {x};
end
if ~iscell(pattern)
    pattern = {pattern};
end
total = zeros(size(x));
for k = coder.unroll(1:numel(x))
    for p = coder.unroll(1:numel(pattern))
        total(k) = total(k) + measure(char(x{k}), char(pattern{p}));
    end
end
end
