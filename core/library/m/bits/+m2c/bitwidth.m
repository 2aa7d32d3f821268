function bits = bitwidth(x)
% The number of bits in an element of X.
switch class(x)
    case {'int8', 'uint8', 'logical'}
        bits = 8;
    case {'int16', 'uint16', 'char'}
        bits = 16;
    case {'int32', 'uint32', 'single'}
        bits = 32;
    otherwise
        bits = 64;
end
end
