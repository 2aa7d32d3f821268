function n = height(x)
% The number of rows.
n = size(x, 1);
end
