function p = qfunc(x)
% The upper tail of the standard normal distribution.
p = erfc(x / sqrt(2)) / 2;
end
