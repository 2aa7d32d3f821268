function y = db2pow(x)
% A power from decibels.
y = 10 .^ (x / 10);
end
