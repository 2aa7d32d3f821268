function tf = startsWith(x, pattern, varargin)
% Whether a text starts with a pattern, or any of a cell of them.
starts = @(text, one) isempty(one) || strncmp(text, one, numel(one));
tf = m2c.searched('startsWith', starts, x, pattern, varargin{:}) > 0;
end
