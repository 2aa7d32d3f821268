function [T, B] = balance(A, varargin)
% A similar matrix B whose rows and columns weigh alike, alone or after the diagonal T for which B = T \ A * T.
m2c.flags('balance', {'noperm'}, varargin{:});
[weights, B] = m2c.balance(m2c.square('balance', A));
if nargout < 2
    T = B;
else
    T = diag(weights);
end
end
