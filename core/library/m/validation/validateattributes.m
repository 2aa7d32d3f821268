function validateattributes(x, classes, attributes, varargin)
% Raise an error unless a value has one of the classes and all the attributes.
if ~iscell(classes)
    classes = {classes};
end
if ~iscell(attributes)
    attributes = {attributes};
end
allowed = isempty(classes);
for k = coder.unroll(1:numel(classes))
    allowed = allowed || isa(x, classes{k});
end
name = 'input';
if nargin > 4 && m2c.istext(varargin{2})
    name = char(varargin{2});
end
if ~allowed
    error('Expected %s to be one of these types: %s. Instead its type was %s.', name, strjoin(classes, ', '), class(x));
end
for k = coder.unroll(1:numel(attributes))
    if m2c.istext(attributes{k}) && ~holds(x, m2c.word(attributes{k}), attributes{k + 1:end})
        error('Expected %s to be %s.', name, described(attributes{k:min(k + 1, end)}));
    end
end
end

function text = described(attribute, value)
text = char(attribute);
if nargin > 1 && ~m2c.istext(value)
    text = [text, ' ', mat2str(value)];
end
end

function tf = holds(x, attribute, varargin)
v = x(:);
switch attribute
    case '2d'
        tf = ismatrix(x);
    case '3d'
        tf = ndims(x) <= 3;
    case 'scalar'
        tf = isscalar(x);
    case 'vector'
        tf = isvector(x);
    case 'row'
        tf = isrow(x);
    case 'column'
        tf = iscolumn(x);
    case 'square'
        tf = ismatrix(x) && size(x, 1) == size(x, 2);
    case 'scalartext'
        tf = isstring(x) || (ischar(x) && size(x, 1) <= 1);
    case 'nonempty'
        tf = ~isempty(x);
    case 'nonsparse'
        tf = true;
    case 'real'
        tf = isreal(x) || m2c.widened(x);
    case 'finite'
        tf = allfinite(x);
    case 'nonnan'
        tf = ~anynan(x);
    case 'integer'
        tf = all(isfinite(v) & v == floor(v));
    case 'binary'
        tf = all(v == 0 | v == 1);
    case 'even'
        tf = all(mod(v, 2) == 0);
    case 'odd'
        tf = all(mod(v, 2) == 1);
    case 'positive'
        tf = ~any(v <= 0);
    case 'nonnegative'
        tf = ~any(v < 0);
    case 'nonzero'
        tf = all(v ~= 0);
    case 'increasing'
        tf = issorted(x, 'strictascend');
    case 'decreasing'
        tf = issorted(x, 'strictdescend');
    case 'nondecreasing'
        tf = issorted(x);
    case 'nonincreasing'
        tf = issorted(x, 'descend');
    case '>'
        tf = all(v > varargin{1});
    case '>='
        tf = all(v >= varargin{1});
    case '<'
        tf = all(v < varargin{1});
    case '<='
        tf = all(v <= varargin{1});
    case 'numel'
        tf = numel(x) == varargin{1};
    case 'nrows'
        tf = size(x, 1) == varargin{1};
    case 'ncols'
        tf = size(x, 2) == varargin{1};
    case 'ndims'
        tf = ndims(x) == varargin{1};
    case 'size'
        wanted = m2c.padsize(varargin{1}, ndims(x));
        tf = all(m2c.padsize(size(x), numel(wanted)) == wanted | isnan(wanted));
    otherwise
        m2c.badoption('validateattributes', attribute);
end
end
