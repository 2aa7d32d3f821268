function edge = bwperim(mask)
% The pixels of a mask that have a 4-connected neighbour outside it.
inner = imerode(padarray(mask ~= 0, [1, 1]), strel('diamond', 1));
edge = mask & ~inner(2:end - 1, 2:end - 1);
end
