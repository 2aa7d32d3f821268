function varargout = reduce(x, folds, varargin)
% Fold an array with commutative and associative functions, whole or along a dimension.
options = m2c.options('gpucoder.reduce', struct('dim', [], 'preprocess', []), varargin{:});
if ~iscell(folds)
    folds = {folds};
end
if isa(options.preprocess, 'function_handle')
    x = arrayfun(options.preprocess, x);
end
results = cell(1, numel(folds));
for k = coder.unroll(1:numel(folds))
    if isempty(options.dim)
        results{k} = fold(folds{k}, x(:), 1);
    else
        results{k} = fold(folds{k}, x, options.dim);
    end
end
if isempty(options.dim) && nargout < 2
    varargout = {[results{:}]};
else
    varargout = results;
end
end

function y = fold(f, x, dim)
switch func2str(f)
    case {'plus', '@plus'}
        y = sum(x, dim);
    case {'times', '@times'}
        y = prod(x, dim);
    case {'max', '@max'}
        y = max(x, [], dim);
    case {'min', '@min'}
        y = min(x, [], dim);
    otherwise
        y = halving(f, x, dim);
end
end

function y = halving(f, x, dim)
% A tree of independent pairs is parallel whatever F is.
if size(x, dim) == 0
    error('gpucoder.reduce needs at least one element to fold.');
end
[x, sz] = m2c.along(x, dim);
n = size(x, 2);
while n > 1
    pairs = floor(n / 2);
    n = n - pairs;
    x(:, 1:pairs, :) = arrayfun(f, x(:, 1:pairs, :), x(:, n + (1:pairs), :));
end
y = m2c.restore(x(:, 1, :), sz, dim);
end
