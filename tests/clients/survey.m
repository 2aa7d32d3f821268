function [kept, report] = survey(z, options) %#codegen
%SURVEY The elements of Z that are larger than a limit, scaled, and a report that counts the calls.
persistent calls
if isempty(calls)
    calls = int32(0);
end
calls = calls + 1;
kept = options.gain * z(abs(z) > options.limit);
report.calls = calls;
report.label = [options.label '!'];
report.large = abs(z) > options.limit;
fprintf('%s: %d\n', options.label, numel(kept));
end
