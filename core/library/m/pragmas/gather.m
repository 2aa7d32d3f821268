function varargout = gather(varargin)
% Pass arrays on unchanged: the compiler decides where data lives.
varargout = varargin;
end
