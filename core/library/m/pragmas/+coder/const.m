function varargout = const(value, varargin)
% Require a value, or the result of calling a handle, to be known at compile time.
if nargin == 1 && ~isa(value, 'function_handle')
    varargout = {value};
else
    [varargout{1:max(nargout, 1)}] = value(varargin{:});
end
end
