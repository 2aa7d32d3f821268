function [x, dim] = defaultdim(x)
% The dimension that a reduction takes when given none. [] becomes 0-by-1, so that it reduces to a scalar.
blank = m2c.isnull(x);
if ~m2c.known(~blank)
    x = reshape(x, size(x, 1), size(x, 2) + blank);
end
dim = m2c.firstdim(x);
end
