function changing_class(xs, bytes, limit)
% A variable's class depends on which statements have run.
total = 0;
for k = 1:numel(xs)
    if xs(k) > limit
        total = total + xs(k);
    end
end
fprintf('%s %.4f %d\n', class(total), total, total + 1e-10 > total);

count = 0;
k = 1;
while k <= numel(bytes) && bytes(k) > limit
    count = count + bytes(k);
    k = k + 1;
end
fprintf('%s %g %g %g\n', class(count), count, count - 1, count + 0.25);

level = 0.1;
if limit < 1
    level = xs(1);
end
fprintf('%d %s\n', double(level) == 0.1, class([level, 1] * 2));

found = 0;
if limit < 1
    found = true;
end
fprintf('%d\n', islogical(found));

s.sum = 0;
v = zeros(1, 3);
n = 0;
while n < 3
    n = n + 1;
    v = v + xs(1:3);
    if limit < 1
        s.sum = max(s.sum, bytes(n));
    end
end
fprintf('%s %g %s %g\n', class(s.sum), s.sum, class(v), v(3));
end
