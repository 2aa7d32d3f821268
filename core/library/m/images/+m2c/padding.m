function [padding, given] = padding(name, allowed, padding, varargin)
% Read a padding, a value or a method of m2c.window, from among other ALLOWED flags.
methods = {'replicate', 'symmetric', 'circular'};
[given, values] = m2c.flags(name, [allowed, methods], varargin{:});
if ~isempty(values)
    padding = values{1};
end
for k = coder.unroll(1:numel(methods))
    if given.(methods{k})
        padding = methods{k};
    end
end
end
