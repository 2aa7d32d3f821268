function varargout = cstructname(s, varargin)
% Accepted with no effect: the structs of generated code are numbered.
varargout = repmat({s}, 1, nargout);
end
