function y = db2mag(x)
% A magnitude from decibels.
y = 10 .^ (x / 20);
end
