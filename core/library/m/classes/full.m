function x = full(x)
% An array in full storage, which every array has.
end
