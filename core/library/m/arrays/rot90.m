function y = rot90(x, k)
% Rotate an array counterclockwise by quarter turns.
if nargin < 2
    k = 1;
end
switch mod(k, 4)
    case 0
        y = x;
    case 1
        y = flip(pagetranspose(x), 1);
    case 2
        y = flip(flip(x, 1), 2);
    case 3
        y = flip(pagetranspose(x), 2);
    otherwise
        error('rot90 needs a whole number of quarter turns.');
end
end
