function x = ones(varargin)
% The same as ones: the compiler decides where data lives.
x = ones(varargin{:});
end
