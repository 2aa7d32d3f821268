function [m, index] = extremum(op, x, varargin)
% The body of max and min, but for their plain form on two arrays.
if ischar(x)
    x = double(x);
end
if nargin == 2
    dim = m2c.firstdim(x);
elseif nargin == 4 && m2c.isdimension(varargin{2}) && m2c.isnull(varargin{1})
    dim = varargin{2};
elseif nargin == 3 || ~m2c.omitted(varargin{1})
    if nargout > 1
        error('%s of two arrays has only one output.', op);
    end
    m = of_two(op, x, varargin{:});
    return
else
    [m, index] = with_flags(op, x, varargin{2:end});
    return
end
if nargout < 2
    m = m2c.extreme(op, x, dim);
else
    [m, index] = m2c.extreme(op, x, dim);
end
end

function [m, index] = with_flags(op, x, varargin)
allowed = [m2c.nanflags(), {'linear'}];
[lines, dim, given] = m2c.reduction(op, allowed, x, varargin{:});
[m, index] = m2c.extremum(op, lines, [], dim);
if isfloat(x) && (given.includenan || given.includemissing)
    [spoilt, first] = m2c.extreme('max', double(isnan(lines)), dim);
    m = m2c.select(spoilt > 0, NaN, m);
    index = m2c.select(spoilt > 0, first, index);
end
if given.linear
    index = m2c.pick(m2c.reduction(op, allowed, reshape(1:numel(x), size(x)), varargin{:}), dim, index);
end
end

function m = of_two(op, a, b, varargin)
[given, dims] = m2c.flags(op, m2c.nanflags(), varargin{:});
if ~isempty(dims)
    error('%s takes a second array or a dimension, not both: write %s(x, [], dim).', op, op);
end
if strcmp(op, 'max')
    m = m2c.max(a, b);
else
    m = m2c.min(a, b);
end
if isfloat(m) && (given.includenan || given.includemissing)
    m = m2c.select(isnan(a) | isnan(b), NaN, m);
end
end
