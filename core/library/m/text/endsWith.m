function tf = endsWith(x, pattern, varargin)
% Whether a text ends with a pattern, or any of a cell of them.
tf = startsWith(reverse(x), reverse(pattern), varargin{:});
end
