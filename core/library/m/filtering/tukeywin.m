function w = tukeywin(n, taper)
% The tapered cosine window.
if nargin < 2
    taper = 0.5;
end
edge = 1 - abs(m2c.windowaxis(n));
w = m2c.select(edge < taper, (1 - cospi(edge / min(taper, 1))) / 2, 1);
end
