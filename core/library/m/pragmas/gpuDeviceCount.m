function n = gpuDeviceCount(~)
% One: code that asks for a GPU runs without one too.
n = 1;
end
