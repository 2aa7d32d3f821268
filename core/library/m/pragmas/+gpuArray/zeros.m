function x = zeros(varargin)
% The same as zeros: the compiler decides where data lives.
x = zeros(varargin{:});
end
