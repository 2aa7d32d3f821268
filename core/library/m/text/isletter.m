function tf = isletter(text)
% Which characters are letters.
tf = isstrprop(text, 'alpha');
end
