function words = nanflags()
% The flags that say what a reduction does with NaN.
words = {'omitnan', 'includenan', 'omitmissing', 'includemissing'};
end
