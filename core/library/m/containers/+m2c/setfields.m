function s = setfields(s, places, name, values)
% [s(places).(name)] = values{:}
if numel(values) < numel(places)
    error('MATLAB:TooManyOutputs', 'The right side gives %g values, not %g.', numel(values), numel(places));
end
for k = 1:numel(places)
    s(places(k)).(name) = values{k};
end
end
