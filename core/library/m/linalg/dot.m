function d = dot(a, b, varargin)
% The scalar product of two vectors, or of the vectors along a dimension.
if nargin < 3 && isvector(a) && isvector(b)
    if numel(a) ~= numel(b)
        error('dot needs vectors of the same length, not %g and %g.', numel(a), numel(b));
    end
    d = m2c.reduce('sum', conj(a(:)) .* b(:), 1);
elseif m2c.samesize(a, b)
    d = sum(conj(a) .* b, varargin{:});
else
    error('dot needs arrays of the same size.');
end
end
