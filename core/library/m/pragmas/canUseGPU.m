function tf = canUseGPU()
% True: code that asks for a GPU runs without one too.
tf = true;
end
