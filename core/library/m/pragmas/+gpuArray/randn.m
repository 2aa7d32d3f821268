function x = randn(varargin)
% The same as randn: the compiler decides where data lives.
x = randn(varargin{:});
end
