function y = imcomplement(x)
% The negative of an image.
if islogical(x)
    y = ~x;
elseif isfloat(x)
    y = 1 - x;
else
    y = bitcmp(x);
end
end
