function x = tofloat(x)
% Single stays single; every other class becomes double.
if ~isa(x, 'single')
    x = double(x);
end
end
