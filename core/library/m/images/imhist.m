function [counts, levels] = imhist(x, n)
% The histogram of an image, over 256 or N levels from black to white.
if nargin < 2
    n = 256 - 254 * islogical(x);
end
[low, span] = m2c.imagerange(class(x));
counts = m2c.tally(clip(round((double(x) - low) * ((n - 1) / span)), 0, n - 1) + 1, n);
levels = low + span * (0:n - 1)' / (n - 1);
end
