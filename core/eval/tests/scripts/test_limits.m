% Past a limit there is an error, and short of one no crash.
fails(@() zeros(1e6), 'too large');
endless = @(self) self(self);
fails(@() endless(endless), 'nested more than');

% A solver would never end in whole steps.
fails(@() fzero(@(t) 1, int16(3)), 'fzero cannot work in int16');
fails(@() ode45(@(t, y) -y, int16([0 5]), 3), 'ode45 cannot work in int16');
fails(@() integral(@(t) t, 0, uint8(5)), 'integral cannot work in uint8');

% Nor would a loop whose count comes from Inf or NaN.
fails(@() ode45(@(t, y) -y, [0 Inf], 3), 'finite times');
fails(@() movmean(1:5, Inf), 'positive and finite');
fails(@() dec2base(5, NaN), 'from 2 to 36');
fails(@() psi(Inf, 2), 'whole number');
assert(isnan(betaincinv(0.5, NaN, 1)) && isnan(gammaincinv(0.5, NaN)));
orders = besselj([Inf 1], 2);
assert(orders(1) == 0 && orders(2) == besselj(1, 2));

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
