function x = inf(varargin)
% Infinity, or an array of it.
x = Inf(varargin{:});
end
