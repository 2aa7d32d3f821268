function r = lost_orientation(x, t)
% A vector that loses its only element becomes 0-by-0 or 1-by-0, and what is computed from it follows.
kept = x(x > t);
tail = x(2:end);
left = x;
left(left <= t) = [];
r.scaled = 2 * kept + 1;
r.sorted = sort(kept)';
r.steps = tail - x(1:end - 1);
r.weighted = tail .* diff(x);
r.blank = zeros(size(tail));
r.pairs = [kept, kept];
r.found = x(find(x > t)) + 1;
r.left = cumsum(left);
r.total = sum(kept) + sum(tail) + sum(left);
r.shape = [size(kept), size(tail), size(left), isrow(left), isequal(kept, [])];
r.square = tail' * tail;
r.columns = sum(tail, 1);
r.cells = size(num2cell(kept));
r.trips = 0;
for column = kept
    r.trips = r.trips + 1;
end
for pass = 1:t
    if ~isempty(kept)
        kept = kept(kept > pass + 1);
    end
end
r.filtered = kept;
left(end + 1) = 7;
left(end + 1) = 8;
r.queue = left;
end
