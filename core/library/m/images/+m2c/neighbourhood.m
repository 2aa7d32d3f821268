function mask = neighbourhood(se)
% The mask of a structuring element, or a mask as it is.
if isstruct(se)
    mask = se.Neighborhood;
else
    mask = se ~= 0;
end
end
