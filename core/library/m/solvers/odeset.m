function options = odeset(varargin)
% Options for ode45, from names and values.
options = m2c.options('odeset', struct('RelTol', 1e-3, 'AbsTol', 1e-6, 'MaxStep', [], 'InitialStep', []), varargin{:});
end
