% Structs, cells and maps.
s.a.b(3).c{2} = 5;
same(size(s.a.b), [1 3]);
same(s.a.b(3).c, {[], 5});
s.a.b(end).c{end + 1}(2) = 6;
same(s.a.b(end).c{end}, [0 6]);
s.a.b(1) = [];
same(numel(s.a.b), 2);
name = 'dynamic';
s.(name) = 1;
same(fieldnames(s), {'a'; 'dynamic'});
same(isfield(s, {'a', 'z'}), [true false]);
same(rmfield(s, 'a'), struct('dynamic', 1));

copy = s;
copy.a.b(2).c{2} = 0;
same(s.a.b(2).c{2}, 5);

people = struct('name', {'a', 'b', 'c'}, 'age', 3);
[people(2:3).age] = deal(4, 5);
same([people.age], [3 4 5]);
[people.age] = deal(0);
same({people([1 3]).name, people(2).age}, {'a', 'c', 0});
people(end + 1) = struct('name', 'd', 'age', 1);
same(size(people), [1 4]);
fails(@() people.name + 1, 'one value');
fails(@() people(1).height, 'no field `height`');

c = cell(1, 2);
[c{:}] = size(ones(2, 3));
same(c, {2, 3});
x = magic(4);
same(x(c{:}), 10);
same([c, {4}; {5}, c], {2, 3, 4; 5, 2, 3});
same({c, {}}, {{2, 3}, {}});
head = c{:};
same(head, 2);
c(1) = [];
[first, ~] = deal(c{1}, 0);
same(first, 3);

same(cellfun(@numel, {'ab', [1 2 3]}), [2 3]);
same(cellfun('isempty', {[], 1}), [true false]);
[low, where] = cellfun(@min, {[2 1]; [3 4]});
same([low where], [1 2; 3 1]);
same(arrayfun(@(a, b) a:b, [1 2], [2 2], 'UniformOutput', false), {[1 2], 2});
same(cellfun(@(x) x(2), {1, [1 2]}, 'ErrorHandler', @(fault, x) -fault.index), [-1 2]);
same(structfun(@(v) v * 2, struct('a', 1, 'b', 2)), [2; 4]);
same(arrayfun(@(p) p.age, people), [0 0 0 1]);
fails(@() arrayfun(@(k) 1:k, 1:2), 'scalar results');

ages = containers.Map();
ages('bo') = 3;
alias = ages;
alias('al') = struct('x', [1 2]);
ages('al').x(2) = 9;
same(keys(ages), {'al', 'bo'});
same(ages('al').x, [1 9]);
same([ages.isKey('bo'), isKey(ages, 'cy'), isempty(ages)], [true false false]);
ages.remove('al');
same({ages.Count, length(ages), values(ages)}, {uint64(1), 1, {3}});
fails(@() ages('al'), 'not in the map');
names = containers.Map([2 -1.5 -3], {'two', 'less', 'least'});
same(values(names), {'least', 'less', 'two'});
same(values(names, {2}), {'two'});
