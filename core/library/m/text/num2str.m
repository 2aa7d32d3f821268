function text = num2str(x, format)
% Numbers as text, with about five significant digits, a given number of them, or a format.
if m2c.istext(x)
    text = char(x);
elseif isempty(x)
    text = '';
elseif nargin > 1 && m2c.istext(format)
    text = by_format(x, char(format));
else
    if nargin > 1
        digits = double(format);
        width = digits + 7;
    else
        [digits, width] = natural(double(x(:)));
    end
    if m2c.known(numel(x) == 1) && isinteger(x) && nargin < 2
        text = sprintf('%d', x);
    elseif ~isreal(x) && ~m2c.widened(x)
        text = complex_text(x, digits);
    elseif m2c.known(numel(x) == 1)
        text = sprintf('%.*g', digits, real(x));
    else
        text = in_columns(double(real(x(:, :))), digits, width);
    end
end
end

function [digits, width] = natural(x)
parts = [real(x); imag(x)];
whole = floor(log10(max([1; m2c.select(isfinite(parts), abs(parts), 0)]))) + 1;
if any(mod(parts, 1) > 0) || whole > 16
    digits = min(whole + 4, 16);
    width = digits + 7;
else
    digits = 16;
    width = max(whole, 3 * ~allfinite(x)) + 2;
end
end

function text = in_columns(x, digits, width)
items = [repmat([width; digits], 1, numel(x)); m2c.row(x.')];
text = strtrim(reshape(sprintf('%*.*g', items), width * size(x, 2), size(x, 1)).');
end

function text = complex_text(z, digits)
text = '';
for row = 1:size(z, 1)
    line = '';
    for col = 1:numel(z) / size(z, 1)
        line = [line, sprintf('%.*g%+.*gi   ', digits, real(z(row, col)), digits, imag(z(row, col)))];
    end
    text = m2c.stacked(text, line);
end
text = strtrim(text);
end

function text = by_format(x, format)
text = '';
for row = 1:size(x, 1)
    text = m2c.stacked(text, sprintf(format, x(row, :)));
end
text = strtrim(text);
end
