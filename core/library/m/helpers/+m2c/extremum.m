function [m, index] = extremum(op, x, varargin)
% The body of max and min, but for their plain two-array form.
if ischar(x)
    x = double(x);
end
if nargin == 2 && nargout < 2
    m = m2c.extreme(op, x, m2c.firstdim(x));
elseif nargin == 2
    [m, index] = m2c.extreme(op, x, m2c.firstdim(x));
elseif ~m2c.omitted(varargin{1}) || nargin == 3
    if nargout > 1
        error('%s of two arrays has only one output.', op);
    end
    m = of_two(op, x, varargin{:});
else
    [lines, dim, given] = m2c.reduction(op, [m2c.nanflags(), {'linear'}], x, varargin{2:end});
    if nargout < 2
        m = m2c.extreme(op, lines, dim);
        index = 0;
    else
        [m, index] = m2c.extreme(op, lines, dim);
    end
    if isfloat(x) && (given.includenan || given.includemissing)
        [spoilt, first] = m2c.extreme('max', double(isnan(lines)), dim);
        m = m2c.select(spoilt > 0, NaN, m);
        index = m2c.select(spoilt > 0, first, index);
    end
    if given.linear && nargout > 1
        positions = m2c.reduction(op, [m2c.nanflags(), {'linear'}], reshape(1:numel(x), size(x)), varargin{2:end});
        index = m2c.pick(positions, dim, index);
    end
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
