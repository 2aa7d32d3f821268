function tf = iscellstr(c)
% Whether a value is a cell that holds only char arrays.
tf = iscell(c) && all(cellfun(@ischar, c(:)));
end
