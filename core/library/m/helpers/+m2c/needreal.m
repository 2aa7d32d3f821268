function x = needreal(x, varargin)
% X stored as real, or the error that the other arguments give if it is complex.
if ~isreal(x)
    assert(m2c.widened(x), varargin{:});
    x = real(x);
end
end
