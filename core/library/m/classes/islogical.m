function tf = islogical(x)
% Whether an array is logical.
tf = strcmp(class(x), 'logical');
end
