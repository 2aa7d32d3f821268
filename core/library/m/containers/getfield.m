function value = getfield(value, varargin)
% The value of a field, or of a path of fields and cells of subscripts.
for k = coder.unroll(1:numel(varargin))
    if iscell(varargin{k})
        value = value(varargin{k}{:});
    else
        value = value.(varargin{k});
    end
end
end
