function varargout = stencilfun(f, x, window, varargin)
% Apply a function to every window of an array of up to three dimensions.
defaults = struct('Shape', 'full', 'Stride', 1, 'PaddingValue', 0, 'Preprocess', []);
options = m2c.options('stencilfun', defaults, varargin{:});
if ndims(x) > 3 || numel(window) > 3
    error('stencilfun supports up to three dimensions.');
end
if isa(options.Preprocess, 'function_handle')
    x = arrayfun(options.Preprocess, x);
end
% An anonymous function that takes more than the window also gets the position of its result.
indices = count(extractBefore([func2str(f), ')'], ')'), ',');
window = m2c.padsize(double(m2c.row(window)), 3);
if isscalar(options.Stride)
    stride = options.Stride * [1, 1, 1];
else
    stride = m2c.padsize(options.Stride, 3);
end
sz = [0, 0, 0];
for dim = coder.unroll(1:3)
    [first, count] = m2c.convspan('stencilfun', size(x, dim), window(dim), options.Shape);
    if ~m2c.known(window(dim) == 1)
        x = m2c.window(x, dim, first - window(dim) + (1:count + window(dim) - 1), options.PaddingValue);
    end
    sz(dim) = ceil(count / stride(dim));
end
varargout = cell(1, max(nargout, 1));
results = cell(size(varargout));
origin = {1, 1, 1};
[results{:}] = f(zeros(window, 'like', x), origin{1:indices});
for k = coder.unroll(1:numel(results))
    varargout{k} = zeros(sz, 'like', results{k});
end
for page = 1:sz(3)
    for col = 1:sz(2)
        for row = 1:sz(1)
            position = {row, col, page};
            values = x((row - 1) * stride(1) + (1:window(1)), (col - 1) * stride(2) + (1:window(2)), ...
                (page - 1) * stride(3) + (1:window(3)));
            [results{:}] = f(values, position{1:indices});
            for k = coder.unroll(1:numel(results))
                varargout{k}(row, col, page) = results{k};
            end
        end
    end
end
end
