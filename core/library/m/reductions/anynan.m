function tf = anynan(x)
% Whether any element is NaN.
tf = any(isnan(x(:)));
end
