function y = parsed_options(x, varargin)
% Options whose names the test passes become constants.
p = inputParser;
p.KeepUnmatched = true;
addRequired(p, 'x', @isnumeric);
p.addOptional('shift', 0, @isscalar);
p.addParameter('Scale', 1, @(v) v > 0);
addParameter(p, 'Class', 'double');
parse(p, x, varargin{:});
y = cast(x * p.Results.Scale + p.Results.shift, p.Results.Class);
fprintf('%s %g %d\n', class(y), y(end), numel(p.UsingDefaults));
end
