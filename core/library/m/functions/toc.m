function seconds = toc(start)
% The seconds since tic.
if nargin == 0
    elapsed = m2c.now() - m2c.stopwatch();
else
    elapsed = m2c.max(m2c.now() - double(start) / 1e9, 0);
end
if isnan(elapsed)
    error('Call tic without an output before toc without an input.');
end
if nargout == 0
    fprintf('Elapsed time is %f seconds.\n', elapsed);
else
    seconds = elapsed;
end
end
