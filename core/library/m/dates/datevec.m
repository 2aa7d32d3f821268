function [year, month, day, hour, minute, second] = datevec(n)
% The year, month, day, hour, minute and second of day numbers, to the millisecond; as rows if there is one output.
if m2c.istext(n)
    error('datevec takes day numbers, not text: read the parts with sscanf.');
end
milliseconds = round(86400000 * (n - floor(n)));
whole = floor(n) + floor(milliseconds / 86400000);
milliseconds = mod(milliseconds, 86400000);
year = floor(whole / 365.2425);
year = year - (datenum(year, 1, 1) > whole);
month = floor((whole - datenum(year, 1, 1)) / 31) + 1;
month = month + (datenum(year, month + 1, 1) <= whole);
day = whole - datenum(year, month, 0);
hour = floor(milliseconds / 3600000);
minute = mod(floor(milliseconds / 60000), 60);
second = mod(milliseconds, 60000) / 1000;
if nargout < 2
    year = [year(:), month(:), day(:), hour(:), minute(:), second(:)];
end
end
