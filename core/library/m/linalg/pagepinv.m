function X = pagepinv(A, varargin)
% The pseudoinverse of each page.
X = m2c.pagewise(@(a, ~) pinv(a, varargin{:}), size(A, 2), size(A, 1), A, 0);
end
