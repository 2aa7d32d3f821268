% Calls, handles, nested functions and argument checking.
same(geometry.area(2, 3), 6);
same(feval(@geometry.area, 1, hidden), 7);

a = 1;
add = @(x) x + a;
a = 5;
same(add(1), 2);
curry = @(x) @(y) x - y;
same(feval(curry(5), 2), 3);
same(func2str(@(x, ~) -(x + 1) .* [x' 2; 'a', 1:3]), '@(x,~)-(x+1).*[x'',2;''a'',1:3]');
same(feval(str2func('@(x) x ^ 2'), 3), 9);
same(feval(str2func('max'), 1, 2), 2);
both = @(varargin) size(varargin{:});
[rows, columns] = both(ones(2, 3));
same([rows columns nargin(add) nargin(@counts) nargout('counts')], [2 3 1 -2 -1]);

[ins, outs] = counts(1, 2, 3);
same([ins outs], [3 2]);
same(evalc('forward(@() 4)'), evalc('4'));
fails(@() counts(), 'at least 1');
fails(@() geometry.area(1, 2, 3), 'too many input');

[next, peek] = counter(10);
other = counter(0);
next(); next(); other();
same(peek(), 12);

same([remember(), remember()], [1 2]);
clear functions
same(remember(), 1);

same(scaled([1; 2]), [2 4]);
same(scaled(1, int8(3), Offset=1), 4);
same(scaled(1, 'off', 5), 7);
fails(@() scaled(1, -1), 'invalid argument `factor`');
fails(@() scaled(ones(2)), 'of size (1,:)');
fails(@() scaled(1, 2, Wrong=1), '`Wrong`');
same(pairs(1, 'a', 2, 'b'), {{1, 2}, {'a', 'b'}});

same(parsed(1), struct('mode', 'fast', 'n', 3, 'x', 1));
same(parsed(1, 5, 'Mode', 'slow'), struct('mode', 'slow', 'n', 5, 'x', 1));
fails(@() parsed(1, -5), 'the value of `n` is invalid');

same(evalc('tidy()'), 'body,cleanup');

function varargout = counts(first, varargin)
narginchk(1, Inf);
varargout = {nargin, nargout};
end

function varargout = forward(f)
[varargout{1:nargout}] = f();
end

function [next, peek] = counter(count)
next = @step;
peek = @() read();
    function step()
        count = count + 1;
    end
    function value = read()
        value = count;
    end
end

function n = remember()
persistent calls
if isempty(calls), calls = 0; end
calls = calls + 1;
n = calls;
end

function y = scaled(x, factor, options)
arguments
    x (1, :) double
    factor (1, 1) double {mustBePositive} = 2
    options.Offset = 0
end
y = x * factor + options.Offset;
end

function groups = pairs(number, letter)
arguments (Repeating)
    number
    letter
end
groups = {number, letter};
end

function results = parsed(varargin)
p = inputParser;
addRequired(p, 'x');
p.addOptional('n', 3, @(n) n > 0);
p.addParameter('mode', 'fast', @ischar);
parse(p, varargin{:});
results = p.Results;
end

function tidy()
guard = onCleanup(@() fprintf('cleanup'));
fprintf('body,');
end
