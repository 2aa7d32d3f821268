function n = pagenorm(A, varargin)
% The norm of each page.
n = real(m2c.pagewise(@(a, ~) norm(a, varargin{:}), 1, 1, A, 0));
end
