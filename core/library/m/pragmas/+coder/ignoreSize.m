function x = ignoreSize(x)
% Pass an array on unchanged.
end
