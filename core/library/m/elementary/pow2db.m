function y = pow2db(x)
% Decibels from a power.
y = 10 * reallog(x) / log(10);
end
