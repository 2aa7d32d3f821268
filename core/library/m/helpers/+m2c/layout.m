function [sz, prototype] = layout(name, prototype, varargin)
% Read sizes followed by a class name or 'like', P. PROTOTYPE comes back as a zero of that class and complexity.
[sizes, options] = m2c.leading(varargin{:});
sz = m2c.shape(sizes{:});
if numel(options) == 2 && strcmpi(options{1}, 'like')
    prototype = cast(0, 'like', options{2});
elseif numel(options) > 1 && ~strcmp(options{end}, 'gpuArray')
    m2c.badoption(name, options{end});
elseif ~isempty(options) && ~strcmp(options{1}, 'gpuArray')
    prototype = cast(0, options{1});
end
end
