function x = filled(name, value, varargin)
% An array full of VALUE, with its size and class given as for zeros.
if nargin > 2 && (m2c.istext(varargin{end}) || (nargin > 3 && m2c.istext(varargin{end - 1})))
    [sz, prototype] = m2c.layout(name, value, varargin{:});
    x = m2c.fill(cast(value, 'like', prototype), sz);
else
    x = m2c.fill(value, m2c.shape(varargin{:}));
end
end
