% Files, folders and the path.
file = fopen('notes.txt', 'w');
fprintf(file, 'first é\r\n%d %d\n', 1, 2);
fclose(file);
file = fopen('notes.txt', 'a');
fprintf(file, '3');
fclose(file);
file = fopen('notes.txt');
same(fgetl(file), 'first é');
same(fscanf(file, '%d'), [1; 2; 3]);
same({feof(file), fgetl(file)}, {true, -1});
fclose(file);
fails(@() fgetl(file), 'not an open file');
[file, why] = fopen('absent.txt');
same([file, isempty(why)], [-1 0]);

file = fopen('numbers.bin', 'w+', 'ieee-be');
fwrite(file, [1 2 258], 'uint16');
frewind(file);
same(fread(file, [2 Inf], '*uint16'), uint16([1 258; 2 0]));
fseek(file, -2, 'eof');
same({ftell(file), fread(file)'}, {4, [1 2]});
fclose all;

mkdir(fullfile('code', 'deep'));
file = fopen('code/deep/found.m', 'w');
fprintf(file, 'function x = found\nx = 1;');
fclose(file);
fails(@() found(), 'undefined');
addpath(genpath('code'));
same(found(), 1);
[folder, name, extension] = fileparts(which('found'));
same({folder, name, extension}, {fullfile(pwd, 'code', 'deep'), 'found', '.m'});

copyfile('*.txt', 'code');
cd code
listing = dir('*.txt');
same({listing.name, listing.bytes, listing.isdir}, {'notes.txt', 15, false});
delete notes.txt
same([isfile('notes.txt'), isfile('../notes.txt'), isfolder('deep')], [false true true]);
cd ..
same(rmdir('code'), false);
rmdir code s
same(exist('code', 'dir'), 0);
