[tracks, points] = structs_of_arrays(reshape(1:14, 7, 2), 3);
fprintf('%d ', numel(tracks), [tracks.seen], [tracks.length], tracks(end).path, points(2).y);
fprintf('%s\n', tracks(end).note);
