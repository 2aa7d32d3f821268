function x = eye(varargin)
% The same as eye: the compiler decides where data lives.
x = eye(varargin{:});
end
