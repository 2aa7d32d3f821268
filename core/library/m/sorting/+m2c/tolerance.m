function reach = tolerance(name, x, varargin)
% The absolute tolerance of uniquetol and ismembertol.
[data, rest] = m2c.leading(varargin{:});
options = m2c.options(name, struct('DataScale', []), rest{:});
scale = m2c.argument({options.DataScale}, 1, max([0; m2c.select(isfinite(x(:)), abs(x(:)), 0)]));
reach = m2c.argument(data, 1, m2c.select(isa(x, 'single'), 1e-6, 1e-12)) * scale;
end
