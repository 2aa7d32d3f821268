function tf = isscalar(x)
% Whether an array is 1-by-1.
tf = numel(x) == 1;
end
