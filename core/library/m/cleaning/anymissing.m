function tf = anymissing(x)
% Whether any element is NaN.
tf = anynan(x);
end
