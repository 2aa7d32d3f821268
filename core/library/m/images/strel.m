function se = strel(shape, varargin)
% A flat structuring element, as a struct: 'square', 'rectangle', 'diamond', 'disk' or a mask.
if ~m2c.istext(shape)
    varargin = {shape};
    shape = 'arbitrary';
end
r = varargin{1};
switch m2c.word(shape)
    case 'arbitrary'
        mask = r ~= 0;
    case {'square', 'rectangle'}
        mask = true(r);
    case 'diamond'
        mask = abs(-r:r)' + abs(-r:r) <= r;
    case 'disk'
        mask = disk(r, m2c.argument(varargin, 2, 4));
    otherwise
        m2c.badoption('strel', shape);
end
se = struct('Neighborhood', mask, 'Dimensionality', 2);
end

function mask = disk(r, lines)
if lines ~= 0 && lines ~= 4
    error('strel(''disk'', r, n) supports n = 0 and n = 4.');
end
if lines == 0 || r < 3
    mask = (-r:r)' .^ 2 + (-r:r) .^ 2 <= r ^ 2;
else
    % The octagon that four line segments sweep out.
    segment = 2 * r * tan(pi / 16);
    slant = floor(segment / sqrt(2));
    reach = max(r - 1, floor(segment) + 2 * slant);
    mask = abs(-reach:reach)' + abs(-reach:reach) <= 2 * (reach - slant);
end
end
