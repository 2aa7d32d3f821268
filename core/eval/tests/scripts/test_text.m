% Formatting, strings, patterns and scanning.
same(sprintf('%d,', [1 2; 3 4]), '1,3,2,4,');
same(sprintf('%s=%d;', 'ab', 1, 'c'), 'ab=1;c=');
same(sprintf('%d|%s|%5s|%-5d|%05.1f', 1.5, 65, 'ab', 3, 2.25), '1.500000e+00|A|   ab|3    |002.2');
same(sprintf('%d %x %5g %+f %c', intmax('uint64'), 255, NaN, Inf, 'ab'), '18446744073709551615 ff   NaN +Inf a98 ');
same(sprintf('[%*.*f][%s][%d]', 6, 1, pi, [], 'a'), '[   3.1][][97]');
same(sprintf('\x41\102\t%%\\ é'), ['AB' char(9) '%\ é']);
same(sprintf('%g %.1e %.8g %40.35f', 2.0000250001, 1.25 + 1e-10, 7.08701105048606, 0.5), ['2.00003 1.3e+00 7.0870111    0.5', repmat('0', 1, 34)]);
same(sprintf("%s-%d", "a", 1), "a-1");

same("n=" + 3 + ', ' + pi + true, "n=3, 3.1416true");
same(["a" == 'a', "a" < "b", strcmp("a", 'a'), isequal("a", 'a'), ischar("a")], [true true true true false]);
same(double("1.5"), 1.5);
same(char({'a', 'bcd'}), ['a  '; 'bcd']);
same(cellstr(['a  '; 'bcd']), {'a'; 'bcd'});
same(strcmp({'a', 'b', 1}, 'b'), [false true false]);
same(str2double({'1e3', ' -2 ', 'x', '1,200', '-Inf'}), [1000 -2 NaN 1200 -Inf]);
same(str2double('1e-1 - 2i'), 0.1 - 2i);
same(strsplit('a,,b', ','), {'a', 'b'});
same(strsplit('a,,b', ',', 'CollapseDelimiters', false), {'a', '', 'b'});
same(split('a b'), {'a'; 'b'});

same(regexp('aé12 b3', '\d+'), [3 7]);
same(regexp('a12 b3', '([a-z])(\d+)', 'tokens'), {{'a', '12'}, {'b', '3'}});
[word, rest] = regexp('x=1', '\w(?==)', 'match', 'split', 'once');
same({word, rest}, {'x', {'', '=1'}});
same(regexp('k=v', '(?<key>\w)=(?<value>\w)', 'names'), struct('key', 'k', 'value', 'v'));
same(regexpi({'A', 'b'}, 'a', 'match', 'once'), {'A', ''});
same(regexprep('one two', '(\w+) (\w+)', '$2\$ $1'), 'two$ one');
same(regexprep({'aXa'}, {'a', 'x'}, {'b', ''}, 'ignorecase'), {'bb'});
fails(@() regexp('a', '('), 'not a valid pattern');

same(sscanf('1 2.5e1-3 x', '%f'), [1; 25; -3]);
same(sscanf('a=1,b=2,', '%*c=%d,', [1 Inf]), [1 2]);
same(sscanf('1 2 3', '%d', [2 Inf]), [1 3; 2 0]);
same(sscanf('abc12', '%[a-z]'), 'abc');
same(textscan(sprintf('h\na,1,\nb,2,3'), '%s %d %f', 'Delimiter', ',', 'HeaderLines', 1), {{'a'; 'b'}, int32([1; 2]), [NaN; 3]});
