function tf = istext(x)
% True for a char array or a string, which is how options are told from data.
tf = ischar(x) || isstring(x);
end
