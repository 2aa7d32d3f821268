function values = options(name, values, varargin)
% Overwrite the default VALUES, a struct, from name-value pairs; names match in any case.
if mod(numel(varargin), 2) ~= 0
    m2c.badoption(name, varargin{end});
end
fields = fieldnames(values);
for k = coder.unroll(1:2:numel(varargin))
    known = false;
    for f = coder.unroll(1:numel(fields))
        if strcmpi(varargin{k}, fields{f})
            values.(fields{f}) = varargin{k + 1};
            known = true;
        end
    end
    if ~known
        m2c.badoption(name, varargin{k});
    end
end
end
