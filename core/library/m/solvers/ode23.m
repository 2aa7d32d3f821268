function [T, Y] = ode23(varargin)
% Solve an ODE to the same tolerances as ode45, by its steps.
[T, Y] = ode45(varargin{:});
end
