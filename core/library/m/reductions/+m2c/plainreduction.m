function [x, dim] = plainreduction(name, x, varargin)
% m2c.reduction for a function that has no flags of its own, with the usual calls kept short.
if nargin == 2
    [x, dim] = m2c.defaultdim(x);
elseif nargin == 3 && m2c.isdimension(varargin{1})
    dim = varargin{1};
else
    [x, dim] = m2c.reduction(name, {}, x, varargin{:});
end
end
