function mustBeInRange(x, low, high, varargin)
% Raise an error unless every element is between two limits.
ends = {'inclusive', 'exclusive', 'exclude-lower', 'exclude-upper'};
for k = coder.unroll(1:numel(varargin))
    validatestring(varargin{k}, ends);
end
open = @(name) any(strcmp(varargin, 'exclusive') | strcmp(varargin, name));
inside = (x > low | (x == low & ~open('exclude-lower'))) & (x < high | (x == high & ~open('exclude-upper')));
assert(all(inside(:)), 'Value must be in the range from %g to %g.', low, high);
end
