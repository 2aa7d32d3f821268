function tf = isinteger(x)
% Whether an array has an integer class.
switch class(x)
    case {'int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64', 'uint64'}
        tf = true;
    otherwise
        tf = false;
end
end
