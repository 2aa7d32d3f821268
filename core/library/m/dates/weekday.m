function d = weekday(n)
% The day of the week of day numbers, from 1 for Sunday.
d = mod(floor(n) - 2, 7) + 1;
end
