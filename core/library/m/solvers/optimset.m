function options = optimset(varargin)
% Options for fminsearch, from names and values.
defaults = struct('TolX', 1e-4, 'TolFun', 1e-4, 'MaxIter', [], 'MaxFunEvals', [], 'Display', 'off');
options = m2c.options('optimset', defaults, varargin{:});
end
