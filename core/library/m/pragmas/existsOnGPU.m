function tf = existsOnGPU(~)
% True: the compiler decides where data lives.
tf = true;
end
