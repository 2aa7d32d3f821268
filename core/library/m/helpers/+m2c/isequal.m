function tf = isequal(a, b)
% isequal for two arrays.
tf = m2c.samesize(a, b) && m2c.reduce('all', a(:) == b(:), 1);
end
