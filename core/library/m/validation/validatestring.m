function match = validatestring(text, choices, varargin)
% The one choice that a text equals or abbreviates, in any case.
hits = strcmpi(text, choices);
if ~any(hits)
    hits = strncmpi(text, choices, strlength(text));
end
if nnz(hits) ~= 1
    error('Expected input to match one of these values: %s.', strjoin(choices, ', '));
end
match = '';
for k = coder.unroll(1:numel(choices))
    if hits(k)
        match = char(choices{k});
    end
end
end
