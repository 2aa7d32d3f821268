function tf = msbfirst(name, order)
% Whether the bit order of de2bi and bi2de is 'left-msb'.
tf = nargin > 1 && strcmp(order, 'left-msb');
if nargin > 1 && ~tf && ~strcmp(order, 'right-msb')
    m2c.badoption(name, order);
end
end
