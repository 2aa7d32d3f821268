function index = checked(index, n)
% INDEX as double, after a check that it holds integers from 1 to N. The check of an array is a gather, so it fuses.
if m2c.known(numel(index) == 1)
    index = double(index);
    if index < 1 || index > n || index ~= floor(index)
        error('Subscript %g is out of range: it must be an integer from 1 to %g.', index, n);
    end
else
    index = m2c.gather(1:n, index);
end
end
