function tf = contains(x, pattern, varargin)
% Whether a text holds a pattern, or any of a cell of them.
holds = @(text, one) isempty(one) || any(m2c.matches(text, one));
tf = m2c.searched('contains', holds, x, pattern, varargin{:}) > 0;
end
