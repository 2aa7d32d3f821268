function [A, B] = transposed(A, B, letters)
% Apply two letters from N, T and C to the pages of A and B.
letters = m2c.word(letters);
if numel(letters) ~= 2
    m2c.badoption('A matrix product', letters);
end
A = turned(A, letters(1));
B = turned(B, letters(2));
end

function x = turned(x, letter)
switch letter
    case 'n'
    case 't'
        x = pagetranspose(x);
    case 'c'
        x = pagectranspose(x);
    otherwise
        m2c.badoption('A matrix product', letter);
end
end
