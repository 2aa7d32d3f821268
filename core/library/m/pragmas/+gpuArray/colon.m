function x = colon(varargin)
% The same as colon: the compiler decides where data lives.
x = colon(varargin{:});
end
