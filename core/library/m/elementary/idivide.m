function q = idivide(a, b, rounding)
% Integer division, rounded towards zero unless 'floor', 'ceil' or 'round' is given.
if nargin < 3
    rounding = 'fix';
end
if ~isinteger(a) && ~isinteger(b)
    error('idivide needs at least one integer argument.');
end
given = m2c.flags('idivide', {'fix', 'floor', 'ceil', 'round'}, rounding);
if given.round
    q = a ./ b;
    return
end
if isfloat(a) || isfloat(b)
    exact = double(a) ./ double(b);
    q = m2c.like(m2c.select(given.floor | (given.fix & exact > 0), floor(exact), ceil(exact)), a ./ b);
    return
end
% Staying in the class keeps 64-bit values exact.
remainder = m2c.select(b == 0, 0, rem(a, b));
q = (a - remainder) ./ b;
negative = (a < 0) ~= (b < 0);
if given.floor
    q = q - double(remainder ~= 0 & negative);
end
if given.ceil
    q = q + double(remainder ~= 0 & ~negative);
end
end
