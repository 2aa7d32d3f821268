function s = structs(varargin)
% struct(name, value, ...), where some values are cell arrays of run-time size.
sz = [1, 1];
for j = coder.unroll(2:2:nargin)
    if iscell(varargin{j}) && numel(varargin{j}) ~= 1
        assert(prod(sz) == 1 || isequal(sz, size(varargin{j})), 'The cell arrays given to struct differ in size.');
        sz = size(varargin{j});
    end
end
s = struct([]);
for k = 1:prod(sz)
    item = struct();
    for j = coder.unroll(2:2:nargin)
        if iscell(varargin{j})
            item.(varargin{j - 1}) = varargin{j}{min(k, end)};
        else
            item.(varargin{j - 1}) = varargin{j};
        end
    end
    s(end + 1) = item;
end
s = reshape(s, sz);
end
