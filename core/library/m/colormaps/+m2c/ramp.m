function t = ramp(m)
% A column of M steps from 0 to 1; 256 by default.
if nargin < 1
    m = 256;
end
t = (0:m - 1)' / max(m - 1, 1);
end
