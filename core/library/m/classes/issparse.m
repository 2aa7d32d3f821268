function tf = issparse(~)
% Whether an array is sparse, which none is.
tf = false;
end
