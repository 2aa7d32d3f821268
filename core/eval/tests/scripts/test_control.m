% Branches, loops and errors.
seen = {};
for column = [1 2; 3 4], seen{end + 1} = column; end
for item = {'a'}, seen{end + 1} = item; end
for k = int8(126):127, seen{end + 1} = k + 1; end
same(seen, {[1; 3], [2; 4], {'a'}, int8(127), int8(127)});

total = 0;
parfor (k = 1:10, 4)
    if mod(k, 2), continue, end
    total = total + k;
end
while true
    total = total + 1;
    if total > 32, break, end
end
same(total, 33);

same(cellfun(@kind, {1, 'a', "a", 97, [], 2}), [1 2 2 3 3 1]);

empty = [];
if isempty(empty) | empty(1) > 0, taken = true; end
same(taken, true);
fails(@() [1 1] && true, 'needs a scalar');

% The scalar fast path must give way when a value stops being a real double.
values = {4, single(4), true, [4 9], int8(100)};
for k = 1:5, values{k} = values{k} * 2; end
cellfun(@same, values, {8, single(8), 2, [8 18], int8(127)});
for k = [4 4 4 -4], root = sqrt(k) + 0; end
same(root, 2i);

x = [1 2];
try
    x = x + [1 2 3];
catch
end
same(x, [1 2]);

try
    try
        error('Mine:bad', 'got %d\n', 3);
    catch inner
        rethrow(inner);
    end
catch outer
    same({outer.identifier, outer.message, class(outer)}, {'Mine:bad', sprintf('got 3\n'), 'MException'});
    same(outer.stack(1).name, 'test_control');
end
fails(@() error('100% literal\n'), '100% literal\n');
fails(@() throw(MException('a:b', 'x%s', 'y')), 'xy');
fails(@() error(struct('message', 'm', 'identifier', 'a:b')), 'm');
fails(@() assert(false), 'Assertion failed');
error('');

state = warning('off', 'Mine:note');
warning('Mine:note', 'n%d', 1);
[message, identifier] = lastwarn;
same({message, identifier, state.state, warning('query', 'Mine:note').state}, {'n1', 'Mine:note', 'on', 'off'});

rng(7); first = rand(1, 2); saved = rng; third = rand;
rng(7); same([rand rand], first);
rand(5); rng(saved); same(rand, third);
stream = RandStream('mt19937ar', 'Seed', 7);
same(rand(stream, 1, 2), first);
reset(stream);
RandStream.setGlobalStream(stream);
same([rand, rand(stream)], first);
rng default
same(round(rand * 1e4), 8147);

function k = kind(x)
switch x
    case {1, 2}
        k = 1;
    case 'a'
        k = 2;
    otherwise
        k = 3;
end
end
