function [u, prototype] = uniform(name, varargin)
% Uniform doubles for the sizes given as for zeros, and a zero of the class that was asked for.
if nargin == 3 && m2c.istext(varargin{1}) && ~strcmpi(varargin{1}, 'like')
    error('%s(''%s'', ...) is not supported: seed the generator with rng.', name, varargin{1});
end
[sz, prototype] = m2c.layout(name, 0, varargin{:});
u = m2c.rand(m2c.max(sz, 0));
end
