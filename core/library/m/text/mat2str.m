function text = mat2str(x, varargin)
% A matrix as the text that would make it, to 15 or a given number of digits; 'class' names its class too.
[given, data] = m2c.flags('mat2str', {'class'}, varargin{:});
digits = m2c.argument(data, 1, 15);
if ~ismatrix(x)
    error('mat2str needs a matrix.');
end
if isstring(x)
    text = ['"', strrep(char(x), '"', '""'), '"'];
    return
end
if ischar(x) && isempty(x)
    text = '''''';
elseif isempty(x)
    text = sprintf('zeros(%d,%d)', size(x, 1), size(x, 2));
    if islogical(x)
        text = ['false', text(6:end)];
    end
else
    text = '';
    for row = 1:size(x, 1)
        text = [text, row_text(x(row, :), digits, isreal(x) || m2c.widened(x)), ';'];
    end
    text = text(1:end - 1);
    if size(x, 1) > 1 || (size(x, 2) > 1 && ~ischar(x))
        text = ['[', text, ']'];
    end
end
if given.class && isnumeric(x)
    text = [class(x), '(', text, ')'];
end
end

function text = row_text(x, digits, plain)
if ischar(x)
    text = ['''', strrep(x, '''', ''''''), ''' '];
elseif islogical(x)
    text = strrep(strrep(sprintf('%d ', x), '0', 'false'), '1', 'true');
elseif isinteger(x)
    text = sprintf('%d ', x);
elseif plain
    text = sprintf('%.*g ', [digits + zeros(size(x)); double(real(x))]);
else
    precision = digits + zeros(size(x));
    text = sprintf('%.*g%+.*gi ', [precision; double(real(x)); precision; double(imag(x))]);
end
text = text(1:end - 1);
end
