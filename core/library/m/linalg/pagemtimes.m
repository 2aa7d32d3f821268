function C = pagemtimes(A, varargin)
% The matrix product of each pair of pages; also pagemtimes(A, transposeA, B, transposeB).
if nargin == 4
    [A, B] = m2c.transposed(A, varargin{2}, [initial(varargin{1}), initial(varargin{3})]);
else
    B = varargin{1};
end
if size(A, 1) * size(A, 2) == 1 || size(B, 1) * size(B, 2) == 1
    C = A .* B;
else
    C = m2c.pagewise(@(a, b) a * b, size(A, 1), size(B, 2), A, B);
end
end

function letter = initial(option)
word = m2c.word(option);
if ~any(strcmp(word, {'none', 'transpose', 'ctranspose'}))
    m2c.badoption('pagemtimes', option);
end
letter = word(1);
end
