function tf = isgpuarray(~)
% Whether a value is a gpuArray object, which none is.
tf = false;
end
