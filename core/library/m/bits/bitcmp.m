function y = bitcmp(x, assumed)
% Complement every bit.
if nargin > 1
    y = m2c.like(bitcmp(cast(x, assumed)), x);
elseif isfloat(x)
    y = m2c.like(bitcmp(uint64(x)), x);
elseif intmin(class(x)) < 0
    y = -1 - x;
else
    y = intmax(class(x)) - x;
end
end
