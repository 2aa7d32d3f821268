function c = cellstr(x)
% A cell array with the rows of a char array, without their trailing white space.
if iscell(x)
    c = cellfun(@text_of, x, 'UniformOutput', false);
elseif isstring(x)
    c = {char(x)};
elseif size(x, 1) == 0
    c = {text_of(x)};
else
    c = cell(size(x, 1), 1);
    for k = 1:size(x, 1)
        c{k} = deblank(text_of(x(k, :)));
    end
end
end

function text = text_of(x)
if ~m2c.istext(x)
    error('cellstr needs text, not %s.', class(x));
end
text = char(x);
end
