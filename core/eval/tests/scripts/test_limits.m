% Past a limit there is an error, and short of one no crash.
fails(@() zeros(1e6), 'too large');
endless = @(self) self(self);
fails(@() endless(endless), 'nested more than');

list = {};
record = 0;
closure = @() 0;
for k = 1:50000
    list = {list};
    record = struct('next', record);
    closure = @() closure();
end
try
    save('deep.mat', 'list');
catch refusal
end
same(contains(refusal.message, 'nested more than 200'), true);

try
    save('handle.mat', 'endless');
catch refusal
end
same({contains(refusal.message, '`endless` cannot be saved'), isfile('handle.mat')}, {true, false});

% Values may nest deeper than a stack has room for.
deep = {};
for k = 1:300000
    deep = {deep};
end
assert(isequal(deep, deep));
fails(@() string(deep), 'cannot be converted');
