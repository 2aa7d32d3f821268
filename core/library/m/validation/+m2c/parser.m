function p = parser(method, p, varargin)
% inputParser as a struct: makes one, or gives P after a call of one of its methods.
if strcmp(method, 'inputParser')
    p = struct('CaseSensitive', false, 'KeepUnmatched', false, 'PartialMatching', true, 'StructExpand', true, ...
        'Parameters', {cell(1, 0)}, 'UsingDefaults', {cell(1, 0)}, 'Scheme', {cell(1, 0)}, 'FunctionName', '', ...
        'Results', struct(), 'Unmatched', struct());
elseif strcmp(method, 'parse')
    p = parsed(p, varargin);
else
    entry = struct('kind', method(4:8), 'name', char(varargin{1}), 'default', {varargin(2:min(2, end))});
    entry.validator = varargin(3 - strcmp(method, 'addRequired'):end);
    p.Parameters{end + 1} = entry.name;
    p.Scheme{end + 1} = entry;
end
end

function p = parsed(p, args)
given = struct();
for k = coder.unroll(1:numel(p.Scheme))
    entry = p.Scheme{k};
    if strcmp(entry.kind, 'Requi') && isempty(args)
        error('MATLAB:minrhs', 'not enough input arguments: `%s` is required', entry.name);
    elseif ~isempty(args) && is_positional(p, entry, args{1})
        given.(entry.name) = args{1};
        args = args(2:end);
    end
end
p.Unmatched = struct();
pairs = as_pairs(p, args);
for k = coder.unroll(1:2:numel(pairs))
    name = matching(p, char(pairs{k}));
    if ~isempty(name)
        given.(name) = pairs{k + 1};
    elseif p.KeepUnmatched
        p.Unmatched.(char(pairs{k})) = pairs{k + 1};
    else
        error('MATLAB:InputParser:UnmatchedParameter', '`%s` is not a known parameter', char(pairs{k}));
    end
end
p.Results = struct();
p.UsingDefaults = cell(1, 0);
[~, order] = sort(p.Parameters);
for k = coder.unroll(order)
    entry = p.Scheme{k};
    if isfield(given, entry.name)
        p.Results.(entry.name) = given.(entry.name);
        validate(entry, given.(entry.name));
    else
        p.Results.(entry.name) = entry.default{1};
        p.UsingDefaults{end + 1} = entry.name;
    end
end
end

function tf = is_positional(p, entry, arg)
tf = strcmp(entry.kind, 'Requi') || strcmp(entry.kind, 'Optio') && ...
    (~m2c.istext(arg) || ~isempty(entry.validator) && isempty(matching(p, char(arg))));
end

function pairs = as_pairs(p, args)
pairs = cell(1, 0);
for k = coder.unroll(1:numel(args))
    if mod(numel(pairs), 2) == 0 && p.StructExpand && isstruct(args{k})
        pairs = [pairs, reshape([fieldnames(args{k}), struct2cell(args{k})].', 1, [])];
    elseif mod(numel(pairs), 2) == 1 || (m2c.istext(args{k}) && k < numel(args))
        pairs{end + 1} = args{k};
    else
        error('MATLAB:InputParser:ParamMissingValue', 'expected a name and then its value, found a %s', class(args{k}));
    end
end
end

function name = matching(p, text)
% The parameter that TEXT names, in full or as the only one that starts so.
name = '';
starting = 0;
for k = coder.unroll(1:numel(p.Scheme))
    own = p.Scheme{k}.name;
    start = own(1:min(end, numel(text)));
    if ~strcmp(p.Scheme{k}.kind, 'Requi') && (strcmp(start, text) || ~p.CaseSensitive && strcmpi(start, text))
        if numel(own) == numel(text)
            name = own;
            return
        elseif p.PartialMatching
            name = own;
            starting = starting + 1;
        end
    end
end
if starting > 1
    name = '';
end
end

function validate(entry, value)
% A validator either returns false or raises an error.
ans = true;
if ~isempty(entry.validator)
    entry.validator{1}(value);
    if ~all(ans, 'all')
        error('MATLAB:InputParser:ArgumentFailedValidation', 'the value of `%s` is invalid: it must satisfy %s', ...
            entry.name, func2str(entry.validator{1}));
    end
end
end
