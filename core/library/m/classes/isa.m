function tf = isa(x, name)
% Whether a value has a given class, or is 'numeric', 'float' or 'integer'.
switch name
    case 'numeric'
        tf = isnumeric(x);
    case 'float'
        tf = isfloat(x);
    case 'integer'
        tf = isinteger(x);
    otherwise
        tf = strcmp(class(x), name);
end
end
