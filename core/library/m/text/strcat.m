function y = strcat(varargin)
% Join texts side by side; char arguments lose their trailing white space unless one argument is a string.
hasString = any(cellfun(@isstring, varargin));
if any(cellfun(@iscell, varargin))
    y = joined_cells(varargin{:});
    return
end
y = '';
for k = coder.unroll(1:nargin)
    part = char(varargin{k});
    if ~hasString
        part = m2c.trimmed(part, isspace(part), false, true);
    end
    y = [y, part];
end
if hasString
    y = string(y);
end
end

function y = joined_cells(varargin)
y = {''};
for k = 1:nargin
    part = varargin{k};
    if ~iscell(part)
        part = {strcat(part)};
    end
    if numel(y) == 1
        y = repmat(y, size(part));
    end
    if numel(part) ~= 1 && numel(part) ~= numel(y)
        error('strcat needs cells of one size.');
    end
    for e = 1:numel(y)
        y{e} = [y{e}, char(part{min(e, numel(part))})];
    end
end
end
