function time = stopwatch(time)
% Store or recall the time of the last tic; NaN before the first.
persistent started
if isempty(started)
    started = NaN;
end
if nargin > 0
    started = time;
end
time = started;
end
