function [first, at] = setmatches(a, b, varargin)
% Where each distinct item of A first occurs, in the order asked for, and where it is in B, or 0.
[items, first] = unique(a, varargin{:});
if any(strcmpi(varargin, 'rows'))
    [~, at] = ismember(items, b, 'rows');
else
    [~, at] = ismember(items, b);
end
end
