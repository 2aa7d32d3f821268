function varargout = deal(varargin)
% Copy inputs to outputs, or one input to every output.
if nargin ~= 1 && nargin ~= max(nargout, 1)
    error('deal needs one input, or as many inputs as outputs.');
end
varargout = cell(1, max(nargout, 1));
for k = coder.unroll(1:numel(varargout))
    varargout{k} = varargin{min(k, nargin)};
end
end
