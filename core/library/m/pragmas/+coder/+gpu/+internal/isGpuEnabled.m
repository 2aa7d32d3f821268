function tf = isGpuEnabled()
% Whether the code is being compiled for the GPU.
tf = ~coder.target('MATLAB');
end
