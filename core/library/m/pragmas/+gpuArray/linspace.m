function x = linspace(varargin)
% The same as linspace: the compiler decides where data lives.
x = linspace(varargin{:});
end
