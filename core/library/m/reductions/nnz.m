function n = nnz(x)
% The number of elements that are not zero.
n = m2c.reduce('sum', double(x(:) ~= 0), 1);
end
