function extrinsic(varargin)
% Name functions that are not to be compiled.
end
