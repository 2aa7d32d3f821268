function x = gpuArray(x)
% Pass an array on unchanged: the compiler decides where data lives.
end
