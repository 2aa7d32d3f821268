function tf = strcmp(a, b)
% strcmp for two arrays.
tf = ischar(a) && ischar(b) && m2c.isequal(a, b);
end
