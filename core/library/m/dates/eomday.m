function d = eomday(year, month)
% The last day of a month.
d = datenum(year, month + 1, 1) - datenum(year, month, 1);
end
