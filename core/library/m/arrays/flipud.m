function y = flipud(x)
% Reverse the order of the rows.
y = flip(x, 1);
end
