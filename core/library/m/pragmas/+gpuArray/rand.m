function x = rand(varargin)
% The same as rand: the compiler decides where data lives.
x = rand(varargin{:});
end
