function r = loop_invariants(A, b, some, none)
% Reductions and factorisations that leave their loop, and those that only look as if they could.
[y, z, w] = deal(b);
L = tril(A);
changing = A;
for t = 1:some
    y = A \ y + b / sum(abs(b));
    z = L \ z + max(A(:));
    w = changing \ w + sum(changing(:));
    changing(t, 1) = t;
end
[r.y, r.z, r.w] = deal(y, z, w);

% The size of this system is known only at run time, so what leaves the loop is under its tests.
part = A(1:8 * some, 1:8 * some);
v = b(1:8 * some);
for t = 1:some
    v = part \ v + (part + t * eye(8 * some)) \ v;
end
r.v = v;

total = -1;
for t = 1:none
    total = sum(b);
    y = reshape(A, some, some) \ y(1:some);
end
r.total = total;

steps = zeros(1, some);
for t = 1:some
    s = 0;
    for k = 1:numel(b)
        s = s + b(k);
    end
    steps(t) = s * t;
    for k = 1:numel(b)
        s = s + b(k) ^ 2;
    end
    steps(t) = steps(t) + s;
end
r.steps = steps;
end
