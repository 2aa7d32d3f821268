function tf = isstrprop(text, kind)
% Which characters are of a kind, such as 'alpha', 'digit' or 'upper'; letters are those of Latin-1.
if isstring(text)
    text = char(text);
end
if ~ischar(text)
    tf = false(size(text));
    return
end
within = @(low, high) text >= low & text <= high;
capital = m2c.recased(text, 'A', 32) ~= text;
small = m2c.recased(text, 'a', -32) ~= text | text == 223 | text == 255;
switch kind
    case 'upper'
        tf = capital;
    case 'lower'
        tf = small;
    case 'alpha'
        tf = capital | small;
    case 'digit'
        tf = within('0', '9');
    case 'alphanum'
        tf = capital | small | within('0', '9');
    case 'xdigit'
        tf = within('0', '9') | within('a', 'f') | within('A', 'F');
    case 'wspace'
        tf = within(9, 13) | text == ' ';
    case 'punct'
        tf = ismember(text, '!"#%&''()*,-./:;?@[\]_{}');
    otherwise
        m2c.badoption('isstrprop', kind);
end
end
