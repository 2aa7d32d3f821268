function tf = isspace(text)
% Which characters are white space.
tf = isstrprop(text, 'wspace');
end
