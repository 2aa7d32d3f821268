function y = floatlimit(name, forDouble, forSingle, varargin)
% One of two constants, chosen by a class name or 'like', P.
y = forDouble;
if nargin > 3
    prototype = cast(0, varargin{:});
    if ~isfloat(prototype)
        error('The class for %s must be ''double'' or ''single''.', name);
    end
    if isa(prototype, 'single')
        y = single(forSingle);
    end
end
end
