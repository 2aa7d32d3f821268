function cinclude(varargin)
% Include a header in generated code, for coder.ceval.
end
