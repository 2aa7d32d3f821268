function text = textrows(varargin)
% char of several texts or of a cell array: one row for each, padded with spaces.
text = char(zeros(0, 0));
for k = coder.unroll(1:nargin)
    part = varargin{k};
    if iscell(part)
        for item = 1:numel(part)
            text = appended(text, char(part{item}));
        end
    else
        text = appended(text, char(part));
    end
end
end

function text = appended(text, part)
width = max(size(text, 2), size(part, 2));
below = repmat(' ', max(size(part, 1), 1), width);
below(1:size(part, 1), 1:size(part, 2)) = part;
above = repmat(' ', size(text, 1) + size(below, 1), width);
above(1:size(text, 1), 1:size(text, 2)) = text;
above(size(text, 1) + 1:end, :) = below;
text = above;
end
