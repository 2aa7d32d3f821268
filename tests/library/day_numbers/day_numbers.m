function r = day_numbers(n, years, none)
% Dates as numbers.
r.datenum = datenum(years, [2 3 14 1], 29);
r.datenum_2 = datenum(2024, 12, 31, 18, 30, years / 100);
r.datenum_3 = datenum([years', [1; 2; 3; 4], [31; 0; 1; 45]]);
r.datevec = datevec(n);
[r.datevec_2, r.datevec_3, r.datevec_4] = datevec(n + 59);
every = datevec(n(1) + (0:1500)');
r.both_ways = isequal(datenum(every), n(1) + (0:1500)') && all(every(:, 3) <= eomday(every(:, 1), every(:, 2)));
r.weekday = weekday(n);
r.weekday_2 = weekday(none);
r.eomday = eomday(years, 2);
end
