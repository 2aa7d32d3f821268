function twins(name)
% Compare native routines with their loop bodies, in double, complex and single.
for make = {@noise, @(m, n) complex(noise(m, n), noise(n, m)' .^ 2), @(m, n) single(noise(m, n))}
    feval(name, make{1});
end
end

function A = noise(m, n)
A = reshape(sin((1:m * n) .^ 2 + m), m, n);
end

function agree(what, found, expected)
tolerance = 1000 * eps(class(expected)) * max([abs(expected(:)); 1]);
assert(strcmp(class(found), class(expected)) && isequal(size(found), size(expected)), '%s: class or size', what);
assert(all(abs(found(:) - expected(:)) <= tolerance), '%s of size %s: values', what, mat2str(size(expected)));
end

function same(name, outputs, varargin)
[found{1:outputs}] = feval(['loops.', name], varargin{:});
[expected{1:outputs}] = feval(['m2c.', name], varargin{:});
for k = 1:outputs
    agree(name, found{k}, expected{k});
end
end

function sorting(make)
for rows = [0, 1, 7, 45]
    x = round(4 * real(make(rows, 2)));
    x(x == 1) = NaN;
    for descend = [false, true]
        for keys = {x, int8(x), x > 0}
            [found{1:2}] = loops.sort(keys{1}, descend);
            [expected{1:2}] = m2c.sort(keys{1}, descend);
            assert(isequaln(found, expected), 'sort of %d rows', rows);
        end
    end
end
end

function transforms(make)
for n = [0, 1, 2, 12, 35, 64, 131]
    x = reshape(make(6, n), 2, n, 3) + 0.5i;
    same('fft', 1, x, false);
    same('fft', 1, x, true);
end
end

function filters(make)
same('conv2', 1, make(5, 4), make(3, 2), 1, 1, 7, 5);
same('conv2', 1, make(2, 3), make(4, 5), 3, 3, 2, 3);
same('conv2', 1, make(0, 3), make(2, 2), 1, 1, 1, 4);
same('filter', 2, make(3, 1), [1; make(2, 1) / 2], make(9, 2), make(2, 2));
same('filter', 2, make(1, 1), 1, make(4, 2), make(0, 2));
end

function elimination(make)
for shape = [0, 1, 4, 6, 3, 11; 0, 1, 4, 3, 6, 11]
    same('lu', 2, make(shape(1), shape(2)));
end
same('lu', 2, make(4, 4) .* [1, 0, 1, 1]);
A = make(10, 10);
A = A' * A + eye(10);
same('chol', 2, A);
[~, found] = loops.chol(A - 100 * diag(1:10 == 4));
[~, expected] = m2c.chol(A - 100 * diag(1:10 == 4));
assert(found == 4 && expected == 4, 'chol: failing minor');
for flags = [true, true, false, false; true, false, true, false]
    same('trisolve', 1, A / 4, make(10, 2), flags(1), flags(2));
end
end

function rectangular(make)
for A = {make(0, 2), make(1, 1), make(4, 4), make(6, 3), make(3, 6), make(5, 1) * make(1, 4), 0 * make(3, 2)}
    for economy = [false, true]
        for package = {'loops.', 'm2c.'}
            [Q, R] = feval([package{1}, 'qr'], A{1}, economy);
            agree('qr', Q * triu(R), A{1});
            agree('qr', Q' * Q, eye(size(Q, 2), class(Q)));
            [U, s, V] = feval([package{1}, 'svd'], A{1}, economy);
            agree('svd', s, svd(A{1}));
            agree('svd', U(:, 1:numel(s)) * (s .* V(:, 1:numel(s))'), A{1});
            agree('svd', blkdiag(U' * U, V' * V), eye(size(U, 2) + size(V, 2), class(U)));
        end
    end
end
% The columns that complete a basis agree too, up to the signs that the wrappers fix.
[found, ~] = loops.qr(make(6, 3), false);
[expected, ~] = m2c.qr(make(6, 3), false);
agree('full qr', abs(found), abs(expected));
end

function eigenvalues(make)
cycle = make(1, 1) * circshift(eye(4), 1);
for A = {make(0, 0), make(1, 1), make(2, 2), make(7, 7), 0 * make(3, 3), cycle, triu(make(4, 4))}
    H = A{1} + A{1}';
    [V, found] = loops.eigh(H);
    [~, expected] = m2c.eigh(H);
    agree('eigh', found, expected);
    agree('eigh', V * (found .* V'), H);
    [V, found] = loops.eig(A{1});
    [W, expected] = m2c.eig(A{1});
    agree('eig', sort(real(found) + imag(found) / 3), sort(real(expected) + imag(expected) / 3));
    agree('eig', [A{1} * V, A{1} * W], [V .* found.', W .* expected.']);
    assert(~isreal(A{1}) || nnz(imag(found)) == nnz(imag(expected)), 'eig: real eigenvalues');
end
end
