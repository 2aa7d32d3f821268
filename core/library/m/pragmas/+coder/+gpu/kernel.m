function kernel(varargin)
% Make the next loop a kernel, assuming that its iterations are independent.
end
