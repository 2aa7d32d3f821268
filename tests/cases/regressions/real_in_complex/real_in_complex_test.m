picture = uint8(cat(3, magic(4), zeros(4)));
[picture, list, marks] = real_in_complex([-1 3 -4 2 -5], picture, [2 1; 1 -5]);
fprintf('%s: %s\n', class(picture), mat2str(double(picture(:, :, 2))));
fprintf('%s: %s\n', class(list), mat2str(double(list)));
fprintf('%s\n', mat2str(double(marks ~= 0)));
