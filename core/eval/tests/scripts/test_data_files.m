% MAT-files, delimited text and images.
expected = sample_variables();
stored = fullfile(fileparts(mfilename('fullpath')), 'helpers', 'octave_v7.mat');
same_fields(load(stored), expected);
save('plain.mat', '-struct', 'expected', '-v6');
same_fields(load('plain'), expected);

a = 1; b = 'two';
save some a
save('some.mat', 'b', '-append');
clear a b
load some
same({a, b, load('some', 'b')}, {1, 'two', struct('b', 'two')});
fails(@() load('absent.mat'), 'no file');
fails(@() save('some.mat', 'absent'), 'no variable');

% Damage anywhere gives an error or other values, never a crash.
file = fopen('plain.mat');
bytes = fread(file, '*uint8');
fclose(file);
warning off
for position = 125:7:numel(bytes)
    broken = bytes;
    broken(position) = 127;
    write_bytes('broken.mat', broken);
    try, loaded = load('broken.mat'); end
end
write_bytes('broken.mat', bytes(1:end - 20));
fails(@() load('broken.mat'), 'cut short');
bytes(126) = 2;
write_bytes('broken.mat', bytes);
fails(@() load('broken.mat'), 'version 7.3');

matrix = [1 2.5; -3 1e-7];
writematrix(matrix, 'm.csv');
same(fileread('m.csv'), sprintf('1,2.5\n-3,1e-07\n'));
same({readmatrix('m.csv'), csvread('m.csv', 1, 1), importdata('m.csv')}, {matrix, 1e-7, matrix});
dlmwrite('m.txt', matrix, '\t');
dlmwrite('m.txt', [5 6], '-append', 'delimiter', '\t');
same(dlmread('m.txt'), [matrix; 5 6]);
save m.dat matrix -ascii
load m.dat
same(m, matrix);
write_bytes('h.csv', sprintf('x;y\r\n1;\r\n3;4\r\n'));
same(readmatrix('h.csv'), [1 NaN; 3 4]);
same(importdata('h.csv').colheaders, {'x', 'y'});
fails(@() dlmread('h.csv'), '`x` is not a number');

colour = uint8(reshape(1:18, 2, 3, 3));
imwrite(colour, 'c.png');
imwrite(uint16([1 60000]), 'g.png');
imwrite(ones(8) / 2, 'g.jpg', 'Quality', 95);
same({imread('c.png'), imread('g.png'), imread('g.jpg')}, {colour, uint16([1 60000]), repmat(uint8(128), 8)});
same(class(imread('g.png')), 'uint16');
fails(@() imread('m.csv'), 'cannot read');

function same_fields(found, expected)
for name = fieldnames(expected)'
    same(found.(name{1}), expected.(name{1}));
end
end

function write_bytes(name, bytes)
file = fopen(name, 'w');
fwrite(file, bytes);
fclose(file);
end
