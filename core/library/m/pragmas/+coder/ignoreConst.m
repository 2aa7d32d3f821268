function x = ignoreConst(x)
% Pass a value on unchanged.
end
