function [tracks, points] = structs_of_arrays(xy, n)
% Struct arrays of run-time size whose fields hold arrays, or nothing yet.
tracks = struct('id', {}, 'path', {}, 'note', {});
for k = 1:size(xy, 1)
    id = mod(k, n) + 1;
    at = find([tracks.id] == id, 1);
    if isempty(at)
        tracks(end + 1).id = id;
        at = numel(tracks);
    end
    tracks(at).path(end + 1, :) = xy(k, :);
end
tracks(2).note = 'second';
[~, order] = sort([tracks.id]);
tracks = tracks(order);
for k = 1:numel(tracks)
    fprintf('%d %d %d %g\n', tracks(k).id, size(tracks(k).path, 1), isempty(tracks(k).note), tracks(k).path(end) / tracks(k).id);
end
[tracks.seen] = deal(false);
[tracks(2:3).seen] = deal(true);
lengths = num2cell(arrayfun(@(t) size(t.path, 1), tracks));
[tracks.length] = lengths{:};
tracks([tracks.length] > 2) = [];
tracks = rmfield(tracks, 'id');

points = struct('x', {1, 2, 3});
[points.y] = deal(4, 5, 6);
for k = 1:n
    nodes(k).key = k;
    if mod(k, 2) == 0
        nodes(k).left = k - 1;
    end
end
fprintf('%d', isempty(nodes(1).left), isempty(nodes(2).left), [points.y]);
fprintf('\n');
[odd, count] = every_other(xy(:, 1), n + 2);
fprintf('%d ', [odd.value], count);
fprintf('\n');
end

function [s, count] = every_other(x, n)
for k = 1:2:n
    s(k).value = x(k);
end
count = numel(s);
end
