function tf = allfinite(x)
% Whether every element is finite.
tf = all(isfinite(x(:)));
end
