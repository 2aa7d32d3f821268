function tf = isstr(x)
% The old name of ischar.
tf = ischar(x);
end
