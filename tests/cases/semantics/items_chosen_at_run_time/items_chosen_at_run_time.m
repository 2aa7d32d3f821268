function [levels, moved] = items_chosen_at_run_time(x, count)
% Cells and structs of arrays are assigned at run-time subscripts, and stay independent of each other.
pyramid = cell(1, 4);
pyramid{1} = x;
for k = 1:count
    pyramid{k + 1} = pyramid{k}(1:2:end);
    pyramid{k + 1}(1) = -k;
end
levels = [pyramid{:}];
bodies = repmat(struct('position', x, 'mass', 1), 1, 3);
bodies(count).position(2) = 77;
bodies(4 - count) = bodies(count);
bodies(count).position(3) = 0;
moved = [bodies.position];
end
