function seconds = cputime()
% Seconds since an arbitrary start.
seconds = m2c.now();
end
