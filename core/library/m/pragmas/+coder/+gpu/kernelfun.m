function kernelfun()
% Map the enclosing function to the GPU, which happens without it too.
end
