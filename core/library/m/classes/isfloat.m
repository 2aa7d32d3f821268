function tf = isfloat(x)
% Whether an array is double or single.
tf = strcmp(class(x), 'double') || strcmp(class(x), 'single');
end
