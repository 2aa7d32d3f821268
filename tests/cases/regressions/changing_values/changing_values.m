function r = changing_values(x, n, A) %#codegen
% Arrays, containers and state whose size or contents show only at run time.
r.past_guess = past_guess(x);
r.in_field = in_field(x, n);
r.past_end = past_end(x, n);
r.nothing_deleted = without_large(A, 100);
r.some_deleted = without_large(A, 10);
r.stacked = stacked(x, n);
r.chosen_item = chosen_item(x, n);
r.cleared = cleared(x, n);
r.history = history(n);
r.sorted = quicksort([x(1), x(2), x(3), x(4)]);
r.area = midpoint(@(t) t.^2 + n, 0, 1, n);
r.running = running(x);
end

function found = past_guess(x)
found = zeros(2, 2);
count = 0;
for k = 1:numel(x)
    if x(k) > 0
        count = count + 1;
        found(count, :) = [k, x(k)];
    end
end
end

function y = in_field(x, n)
s.sums = zeros(1, 2);
s.u = x;
for k = 1:n
    s.sums(k) = sum(s.u);
    s.u = s.u / 2;
end
y = [s.sums, s.u];
end

function x = past_end(x, n)
x(n + 5) = 1;
end

function y = without_large(A, limit)
A(A > limit) = [];
y = [isvector(A), A(:)'];
end

function y = stacked(x, n)
s = [];
for k = 1:n
    item.a = x(k);
    item.b = k;
    s = [s, item];
end
y = [vertcat(s.a), cat(1, s.b), arrayfun(@(e) e.a * e.b, s)'];
end

function y = chosen_item(x, n)
c = {x, 2 * x, 3 * x};
p = struct('position', {[1 2], [3 4], [5 6]});
for k = 1:n
    j = mod(k, 3) + 1;
    c{j} = c{j} + k;
    p(j).position = p(j).position + x(k);
end
y = [c{:}, p.position];
end

function y = cleared(x, n)
y = [];
for k = 1:n
    part(2) = k;
    y = [y, part];
    part = x;
    clear part
end
end

function y = history(n)
persistent seen
seen = [seen, n];
y = seen;
end

function y = quicksort(x)
if numel(x) < 2
    y = x;
    return
end
y = [quicksort(x(x < x(1))), x(x == x(1)), quicksort(x(x > x(1)))];
end

function y = midpoint(f, a, b, depth)
middle = (a + b) / 2;
if depth <= 0
    y = (b - a) * f(middle);
else
    y = midpoint(f, a, middle, depth - 1) + midpoint(f, middle, b, depth - 1);
end
end

function y = running(x)
total = 0;
y = [arrayfun(@add, x(1:4)), total];
    function now = add(term)
        total = total + term;
        now = total;
    end
end
