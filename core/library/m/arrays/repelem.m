function y = repelem(x, varargin)
% Repeat each element a number of times, which may differ between elements.
if nargin == 2
    if ~isvector(x)
        error('repelem with one count needs a vector: give a count for each dimension.');
    end
    y = m2c.orient(x(sources(numel(x), varargin{1})), isrow(x));
else
    y = x;
    for k = coder.unroll(1:nargin - 1)
        y = m2c.take(y, k, sources(size(x, k), varargin{k}));
    end
end
end

function index = sources(n, counts)
counts = double(counts);
if numel(counts) == 1
    index = ceil((1:n * counts) / counts);
else
    if numel(counts) ~= n
        error('repelem needs one count, or one for each of the %g elements.', n);
    end
    index = m2c.lookup(cumsum(counts(:)), 1:sum(counts(:)), true) + 1;
end
end
