function r = classes_by_path(x, taken, trips)
% Arrays that are [] or logical on one path, and of another class on the other.
bytes = [];
text = [];
chosen = 1:3;
if taken
    bytes = uint8(x);
    text = 'abc';
    chosen = x > 2;
end
r.joined = double([bytes, 300.5]);
r.part = double([bytes(2:end), 0.25]);
r.kinds = [ischar(text), islogical(chosen), isa(bytes, 'double'), isreal(complex(trips, 0))];
r.selected = x(chosen);
r.cleared = x;
r.cleared(chosen) = 0;
r.deleted = x;
r.deleted(chosen) = [];

singles = [];
list = [];
flags = [];
stored = [];
lazy = [];
cells = double(x > 2);
for k = 1:trips + 1
    cells = circshift(cells, 1) + cells == 1;
    stored(end + 1) = int8(x(k));
    if isempty(lazy)
        lazy = zeros(1, 5, 'uint8');
    end
    lazy(k) = 300;
end
for k = 1:trips
    singles = [singles, single(k)];
    list = [list, sprintf('%d,', k)];
    flags = [flags, x(k) > 2];
end
r.total = double(sum(singles) + 2 ^ 24 + 1);
r.list = double(list(1:end - 1));
r.flags = flags;
r.cells = cells;
r.stored = stored / 2;
r.lazy = lazy;
r.offsets = double((int64(2) ^ 60:int64(2) ^ 60 + trips) - int64(2) ^ 60);
end
