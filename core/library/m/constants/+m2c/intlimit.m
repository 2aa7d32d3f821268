function y = intlimit(name, beyond, varargin)
% The value at which BEYOND saturates in the integer class given by name or by 'like', P.
if nargin == 2
    y = int32(beyond);
else
    y = cast(beyond, varargin{:});
end
if ~isinteger(y)
    error('The class for %s must be an integer class, such as ''int32''.', name);
end
end
