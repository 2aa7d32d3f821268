function C = pagemtimes(A, varargin)
% The matrix product of each pair of pages; also pagemtimes(A, transposeA, B, transposeB).
if nargin == 4
    A = turned(A, varargin{1});
    B = turned(varargin{2}, varargin{3});
else
    B = varargin{1};
end
if size(A, 1) * size(A, 2) == 1 || size(B, 1) * size(B, 2) == 1
    C = A .* B;
else
    C = m2c.pagewise(@(a, b) a * b, size(A, 1), size(B, 2), A, B);
end
end

function Y = turned(X, option)
switch m2c.word(option)
    case 'none'
        Y = X;
    case 'transpose'
        Y = pagetranspose(X);
    case 'ctranspose'
        Y = pagectranspose(X);
    otherwise
        m2c.badoption('pagemtimes', option);
end
end
