function x = sosfilt(sections, x)
% Apply second-order sections, one in each row, in turn.
for k = 1:size(sections, 1)
    x = filter(sections(k, 1:3), sections(k, 4:6), x);
end
end
