% Variables that come and go by name, and the stand-ins for MATLAB's surroundings.
x = 1;
add_one_to_x
eval('made = x * 2;');
same([made, eval('x -1')], [4 1]);
eval('nonsense(', 'made = 0;');
same(made, 0);
same(str2num('1 2; 3 4'), [1 2; 3 4]);
same(str2num('x'), []);

sum = 3;
same(sum(1), 3);
clear sum
same(sum([1 2]), 3);
clearvars -except m*
same(who, {'made'});
same(whos('m*'), struct('name', 'made', 'size', [1 1], 'bytes', 8, 'class', 'double'));
same([exist('made'), exist('x', 'var'), exist('same'), exist('sin', 'builtin')], [1 0 2 5]);

global shared
shared = 1;
raise_shared();
same(shared, 2);
clear all
global shared
same(shared, []);

plant();
same(planted, 'plant');
same(mfilename, 'test_workspaces');
2 + 3;
same(ans, 5);

device = gpuDevice;
wait(device);
delete(gcp('nocreate'));
same(gather(gpuArray.ones(1, 2)), [1 1]);
same(fetchOutputs(parfeval(parpool(2), @plus, 1, 1, 2)), 3);
setenv('MAT2CUDA_TEST', 'set');
same(getenv('MAT2CUDA_TEST'), 'set');
same(datestr(730486.75, 'yyyy-mm-dd HH:MM'), '2000-01-01 18:00');
same(etime([2001 1 1 0 0 1], [2000 12 31 23 59 0]), 61);

function raise_shared()
global shared
shared = shared + 1;
end

function plant()
same(evalin('caller', 'exist(''shared'')'), 1);
assignin('base', 'planted', 'plant');
end

% One call means the function that the path has when it runs.
[home, answers] = deal(tempname, []);
for k = 1:2
    folder = fullfile(home, num2str(k));
    mkdir(folder);
    file = fopen(fullfile(folder, 'variant.m'), 'w');
    fprintf(file, 'function y = variant()\ny = %d;\n', k);
    fclose(file);
    addpath(folder);
    answers(k) = variant();
end
rmdir(home, 's');
assert(isequal(answers, [1 2]));

guard = onCleanup(@() assignin('base', 'released', true));
clear guard
assert(released);
