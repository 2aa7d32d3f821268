function tf = mirrors(name, A, conjugate, varargin)
% Whether A equals its transpose, or with the option 'skew' its negated transpose.
given = m2c.flags(name, {'skew', 'nonskew'}, varargin{:});
tf = false;
if ismatrix(A) && size(A, 1) == size(A, 2)
    A = A(:, :);
    image = A.';
    if conjugate
        image = conj(image);
    end
    if given.skew
        image = -image;
    end
    tf = m2c.reduce('all', A(:) == image(:), 1);
end
end
