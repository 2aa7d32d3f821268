function tf = isequaln(a, varargin)
% Whether arrays are equal, with NaN equal to NaN.
tf = true;
for k = 1:numel(varargin)
    tf = tf && same(a, varargin{k});
end
end

function tf = same(a, b)
if isstruct(a) && isstruct(b)
    names = fieldnames(a);
    tf = m2c.samesize(a, b) && numel(names) == numel(fieldnames(b));
    for f = 1:numel(names)
        for k = 1:numel(a)
            tf = tf && isfield(b, names{f}) && same(a(k).(names{f}), b(k).(names{f}));
        end
    end
elseif iscell(a) && iscell(b)
    tf = m2c.samesize(a, b);
    for k = 1:numel(a)
        tf = tf && same(a{k}, b{k});
    end
elseif isfloat(a) && isfloat(b)
    tf = m2c.samesize(a, b) && all(a(:) == b(:) | (isnan(a(:)) & isnan(b(:))));
else
    tf = isequal(a, b);
end
end
