function mask = imbinarize(x, level)
% Which pixels are above a threshold from 0 to 1; Otsu's by default.
if nargin < 2
    level = graythresh(x);
end
if m2c.istext(level)
    m2c.badoption('imbinarize', level);
end
[low, span] = m2c.imagerange(class(x));
mask = x > low + span * level;
end
