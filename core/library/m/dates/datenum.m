function n = datenum(year, month, day, hour, minute, second)
% Day numbers from years, months and days, perhaps with a time; or from rows of those. Day 1 is 1 January of the year 0.
if m2c.istext(year)
    error('datenum takes numbers, not text: read the parts with sscanf first.');
end
if nargin == 1
    if size(year, 2) ~= 3 && size(year, 2) ~= 6
        error('datenum takes rows of 3 or 6 numbers.');
    end
    parts = m2c.window(year, 2, 1:6, 0);
    n = datenum(parts(:, 1), parts(:, 2), parts(:, 3), parts(:, 4), parts(:, 5), parts(:, 6));
    return
end
% A year that starts in March has its leap day at the end.
months = 12 * year + max(month, 1) - 3;
years = floor(months / 12);
leaps = floor(years / 4) - floor(years / 100) + floor(years / 400);
n = 365 * years + leaps + floor((153 * (months - 12 * years) + 2) / 5) + 60 + day;
if nargin > 3
    n = n + (3600 * hour + 60 * minute + second) / 86400;
end
end
