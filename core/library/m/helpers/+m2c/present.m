function [x, count] = present(x, dim, given, neutral)
% X with NEUTRAL for the NaNs that the GIVEN flags leave out, and how many elements along DIM then count.
if m2c.omitsnan(given) && isfloat(x)
    count = m2c.reduce('sum', double(~isnan(x)), dim);
    x = m2c.select(isnan(x), neutral, x);
else
    count = size(x, dim);
end
end
