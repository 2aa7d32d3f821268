function y = fliplr(x)
% Reverse the order of the columns.
y = flip(x, 2);
end
