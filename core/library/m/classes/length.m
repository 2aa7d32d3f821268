function n = length(x)
% The largest dimension of an array, or 0 when it is empty.
if m2c.known(isvector(x))
    n = numel(x);
else
    n = m2c.extreme('max', size(x), 2) * ~isempty(x);
end
end
