function programs = scalar_loops()
% Programs that spend their time in loops over scalars.
u = noise(300, 300);
programs.attraction = @() attraction(u(:, 1:3));
programs.relaxation = @() relaxation(u);
programs.edit_distance = @() edit_distance(ceil(4 * u(1:400)), ceil(4 * u(401:800)));
programs.collatz = @() collatz(2000);
programs.sieve = @() sieve(200000);
programs.best_choice = @() best_choice(u(1:500));
programs.calls = @() calls(100000);
programs.single_window = @() single_window(single(u(1:120, 1:120)));
end

function result = attraction(position)
result = 0;
for i = 1:size(position, 1)
    for j = 1:size(position, 1)
        dx = position(j, 1) - position(i, 1);
        dy = position(j, 2) - position(i, 2);
        dz = position(j, 3) - position(i, 3);
        r2 = dx ^ 2 + dy ^ 2 + dz ^ 2 + 0.01;
        result = result + 1 / (r2 * sqrt(r2));
    end
end
end

function result = relaxation(u)
for sweep = 1:2
    for j = 2:size(u, 2) - 1
        for i = 2:size(u, 1) - 1
            u(i, j) = (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1)) / 4;
        end
    end
end
result = u(150, 150);
end

function result = edit_distance(a, b)
cost = (0:numel(a))' + (0:numel(b));
for j = 1:numel(b)
    for i = 1:numel(a)
        cost(i + 1, j + 1) = min(min(cost(i, j + 1), cost(i + 1, j)) + 1, cost(i, j) + (a(i) ~= b(j)));
    end
end
result = cost(end);
end

function steps = collatz(count)
steps = 0;
for start = 1:count
    n = start;
    while n > 1
        if mod(n, 2) == 0
            n = n / 2;
        else
            n = 3 * n + 1;
        end
        steps = steps + 1;
    end
end
end

function count = sieve(limit)
struck = false(1, limit);
count = 0;
for n = 2:limit
    if ~struck(n)
        count = count + 1;
        for multiple = n * n:n:limit
            struck(multiple) = true;
        end
    end
end
end

function result = best_choice(wealth)
result = 0;
for a = 1:numel(wealth)
    best = -Inf;
    for next = 1:numel(wealth)
        spent = wealth(a) + 0.5 - wealth(next);
        if spent > 0 && log(spent) + wealth(next) > best
            best = log(spent) + wealth(next);
        end
    end
    result = result + best;
end
end

function result = calls(count)
result = 0;
for k = 1:count
    result = result + bump(k / count, 0.5);
end
end

function y = bump(x, centre)
y = exp(-(x - centre) ^ 2);
end

function result = single_window(picture)
result = 0;
for x = 2:size(picture, 2) - 1
    for y = 2:size(picture, 1) - 1
        cost = single(0);
        for dx = -1:1
            for dy = -1:1
                cost = cost + abs(picture(y + dy, x + dx) - picture(y, x));
            end
        end
        result = result + double(cost);
    end
end
end
