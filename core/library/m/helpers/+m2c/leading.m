function [data, rest] = leading(varargin)
% Split arguments at the first text: the data before it, and the options from it on.
count = numel(varargin);
for k = coder.unroll(numel(varargin):-1:1)
    if m2c.istext(varargin{k})
        count = k - 1;
    end
end
data = varargin(1:count);
rest = varargin(count + 1:end);
end
