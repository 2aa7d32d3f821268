function tf = isdimension(value)
% Whether an argument is one dimension, rather than a list of them or a flag.
tf = numel(value) == 1 && strcmp(class(value), 'double');
end
