function s = setfield(s, name, varargin)
% A struct with a new value for a field, or for a path of fields.
if nargin == 3
    s.(name) = varargin{1};
elseif isfield(s, name)
    s.(name) = setfield(s.(name), varargin{:});
else
    s.(name) = setfield(struct(), varargin{:});
end
end
