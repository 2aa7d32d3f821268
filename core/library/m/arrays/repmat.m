function y = repmat(x, varargin)
% Tile copies of an array.
copies = m2c.max(m2c.padsize(m2c.shape(varargin{:}), ndims(x)), 0);
if m2c.known(numel(x) == 1) && (isnumeric(x) || islogical(x) || ischar(x))
    y = m2c.fill(x, copies);
else
    subscripts = cell(1, numel(copies));
    for k = coder.unroll(1:numel(copies))
        n = size(x, k);
        if m2c.known(copies(k) == 1)
            subscripts{k} = ':';
        elseif m2c.known(n == 1)
            subscripts{k} = m2c.fill(1, [1, copies(k)]);
        else
            subscripts{k} = mod(0:n * copies(k) - 1, n) + 1;
        end
    end
    y = x(subscripts{:});
end
end
