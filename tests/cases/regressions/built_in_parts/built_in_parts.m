function r = built_in_parts(n, flag)
% Arrays and cells that do not have their final size, or class, from the start.
for i = 1:n
    lower(i, i) = 1;
    lower(i, :) = i;
end
r.lower = lower;
for i = 1:n
    tall(:, i) = 9;
    tall(3, i) = i;
end
r.tall = tall;
rows = [];
for i = 1:n
    if flag
        rows(i, :) = [i 2 3];
    else
        rows(i, :) = [i 5];
    end
end
r.rows = rows;

if flag
    early(3) = 7;
    items{3} = 7;
end
for i = 1:n
    early(1) = i;
end
items{1} = 2;
r.early = [early, numel(items)];
for i = 1:n
    all_of(:) = i;
    all_of(2) = i;
end
r.all_of = all_of;
for i = 1:n
    pair{1} = i;
    pair{2} = 2 * i;
end
r.pair = [pair{:}];
pair{1} = 0;
for i = 2:n
    narrow(i) = int8(i);
end
narrow(2) = 0.5;
r.narrow = double(narrow);
r.cut_short = cut_short(n);

for i = 1:n
    if mod(i, 2) == 0
        lists{2}(3) = i;
    end
    lists{1}(i) = i;
    lists{2}(1) = 7;
end
r.lists = [lists{:}];
if flag
    gaps{1} = 1;
    wide(1, 2) = 1;
end
for i = 1:n
    gaps{i + 1} = i;
    wide(1, :) = 5;
end
r.gaps = [numel(gaps{1}), wide];
r.seen = 0;
for i = 1:n
    pages(i, 2) = 1;
    square(1, 2) = i;
    r.seen = 10 * r.seen + square(2);
    square(2, 2) = 1;
end
pages(:, :, 2) = 3;
r.pages = pages(:)';
for i = 1:n
    stack(:, :, i) = i * eye(2);
    r.seen = r.seen + sum(stack(:));
end

count = 0;
for i = 1:1e4 * n
    count = count + 1e15;
end
r.count = count;
end

function v = cut_short(n)
for i = 1:n
    v(1) = i;
    if i == n
        return;
    end
    v(2) = i;
end
end
