function places = findstr(a, b)
% The places of the shorter text in the longer.
if numel(a) < numel(b)
    places = strfind(b, a);
else
    places = strfind(a, b);
end
end
