function y = logspace(first, last, n)
% Logarithmically spaced points between two powers of ten, 50 by default.
if nargin < 3
    n = 50;
end
y = 10 .^ linspace(first, m2c.select(last == pi, log10(pi), last), n);
end
