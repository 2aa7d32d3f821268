function start = tic()
% Start a stopwatch.
if nargout == 0
    m2c.stopwatch(m2c.now());
else
    start = uint64(m2c.now() * 1e9);
end
end
